/**
 * PostgreSQL's catalog turned back into SQL: the source's schema for the target to create, and the
 * target's keys to set aside and restore.
 */
package dev.waybill.connectors.postgres.schema;
