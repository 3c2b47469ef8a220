/**
 * What every engine offers, and the values that describe its tables and work. Each engine has a
 * package of its own below this one.
 */
package dev.waybill.connectors;
