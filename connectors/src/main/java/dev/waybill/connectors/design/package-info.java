/** Tables' definitions in no engine's words, and how one engine's become another's. */
package dev.waybill.connectors.design;
