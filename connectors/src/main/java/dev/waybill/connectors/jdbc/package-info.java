/**
 * What all engines with a JDBC driver share: connections, key ranges, the ledger, log tables and
 * repair. Such an engine supplies a {@link dev.waybill.connectors.jdbc.Dialect}.
 */
package dev.waybill.connectors.jdbc;
