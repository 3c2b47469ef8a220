/** Sybase (SAP) ASE 15.5 and later, through jTDS or jConnect, with no call newer than JDBC 3. */
package dev.waybill.connectors.sybase;
