/**
 * Making a target equal to its source, row by row: the second pass of a proof, fed into one
 * transaction.
 */
package dev.waybill.connectors.repair;
