/**
 * Folders of CSV files, one file a table. Any spelling that leaves no doubt is read; one form is
 * written, each file by a single rename.
 */
package dev.waybill.connectors.csv;
