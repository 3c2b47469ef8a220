/**
 * PostgreSQL as a source and as a target. Its catalog, splitter, reader, binary COPY writer,
 * in-server hash and ledger.
 */
package dev.waybill.connectors.postgres;
