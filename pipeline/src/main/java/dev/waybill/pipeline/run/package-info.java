/** A job file's batches and steps: what they name, their order, and what they add up to. */
package dev.waybill.pipeline.run;
