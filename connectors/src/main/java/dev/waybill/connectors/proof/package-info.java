/**
 * Comparing two tables, whatever their engines: the first pass sums row hashes per bucket, and the
 * second names the rows in the buckets that differ.
 */
package dev.waybill.connectors.proof;
