/**
 * Cells as values: which types may be copied into which, the exact conversions between them, and
 * their text.
 */
package dev.waybill.connectors.values;
