/**
 * A job's stores as one source whose tables already have the target's shape. Planning, the ledger,
 * the proof and repair read it like any other, and so follow the mapping unasked.
 */
package dev.waybill.connectors.mapping;
