/**
 * A strict model of Oracle and its thin driver, for want of a server. It runs the SQL that it is
 * sent over stored rows, and refuses any word, view, column or call that it does not know.
 */
package dev.waybill.pipeline.engines.oracle.standin;
