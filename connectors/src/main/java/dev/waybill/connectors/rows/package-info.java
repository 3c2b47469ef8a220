/**
 * The one row format, which is PostgreSQL's binary COPY tuple, and the types of its cells. Every
 * reader produces it; every sink, mapping and digest consumes it.
 */
package dev.waybill.connectors.rows;
