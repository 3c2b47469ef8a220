/**
 * A job file as data. A record's components are its keys; a list or a map that is left out is
 * empty.
 */
package dev.waybill.options.job;
