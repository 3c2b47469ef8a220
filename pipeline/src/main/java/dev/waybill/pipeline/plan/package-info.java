/**
 * Turns a job into a plan, or into the list of all that is wrong with it. Planning changes no user
 * table.
 */
package dev.waybill.pipeline.plan;
