/** Any database that has a JDBC driver, known only by what the driver says of it. */
package dev.waybill.connectors.generic;
