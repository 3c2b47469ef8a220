/**
 * What the stand-ins for SQL Server and Sybase ASE share. H2 stores their rows and evaluates
 * queries.
 */
package dev.waybill.pipeline.engines.tsql;
