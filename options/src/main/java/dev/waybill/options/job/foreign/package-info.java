/**
 * Other tools' files, translated into the tree of a job file. Running them and importing them both
 * start from that tree.
 */
package dev.waybill.options.job.foreign;
