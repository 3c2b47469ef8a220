/** What SQL Server and Sybase ASE have kept in common: types, definitions and statements. */
package dev.waybill.connectors.tsql;
