/**
 * Discovery: reads a source's values as a copy would, and says which of them the target's columns
 * would not take, and what would resolve that. It writes nothing.
 */
package dev.waybill.connectors.discover;
