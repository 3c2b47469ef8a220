/** SQLite files as source and target, where a type belongs to each value and not to its column. */
package dev.waybill.connectors.sqlite;
