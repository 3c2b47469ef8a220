/**
 * Checks that are not row by row: aggregates and foreign keys. An engine writes their queries; the
 * comparing is done here.
 */
package dev.waybill.connectors.check;
