/**
 * Loading a target exactly once, whatever its engine: the ledger's values, the chunk writer and the
 * search for bad rows.
 */
package dev.waybill.connectors.load;
