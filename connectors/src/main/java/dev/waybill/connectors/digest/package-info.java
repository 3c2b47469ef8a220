/**
 * When two rows are equal: the canonical encoding of their values, its hash, and the sums of hashes
 * that stand for a table. docs/proof.md publishes the encoding.
 */
package dev.waybill.connectors.digest;
