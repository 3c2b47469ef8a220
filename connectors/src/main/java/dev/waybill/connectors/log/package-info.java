/** What a run found, as values. The log tables store them, and every report is drawn from them. */
package dev.waybill.connectors.log;
