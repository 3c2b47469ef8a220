/** A job file's batches and steps: what they mean, their order, and carrying them out. */
package dev.waybill.pipeline.run;
