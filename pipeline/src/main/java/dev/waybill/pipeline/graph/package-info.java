/** Builds and runs the Beam graphs, and carries a plan into a graph and its verdict out. */
package dev.waybill.pipeline.graph;
