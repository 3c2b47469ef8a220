/**
 * Oracle, through its thin JDBC driver: ROWID ranges read as of one SCN, values decoded from their
 * stored bytes, and array-bound inserts.
 */
package dev.waybill.connectors.oracle;
