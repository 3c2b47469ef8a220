/**
 * What people and programs are told about a run: progress while it goes, and its verdict in each
 * format.
 */
package dev.waybill.pipeline.report;
