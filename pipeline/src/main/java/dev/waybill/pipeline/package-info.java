/**
 * The program: planning, the graph, the command line and reports. {@link dev.waybill.pipeline.Main}
 * is where it starts.
 */
package dev.waybill.pipeline;
