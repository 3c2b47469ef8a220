/** Microsoft SQL Server 2012 and later, through mssql-jdbc. */
package dev.waybill.connectors.sqlserver;
