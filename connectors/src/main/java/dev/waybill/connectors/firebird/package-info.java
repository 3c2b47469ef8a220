/** Firebird 3 and later through Jaybird: its catalog, types, snapshots and bulk writes. */
package dev.waybill.connectors.firebird;
