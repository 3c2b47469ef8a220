/** Values that Waybill computes from a source's rows: CEL expressions, and the user's own Java. */
package dev.waybill.connectors.compute;
