/**
 * The command line: one class per verb, the flags that they share, and the turning of every ending
 * into a message and an exit status.
 */
package dev.waybill.pipeline.cli;
