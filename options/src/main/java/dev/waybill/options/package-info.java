/**
 * What the user asks for: the job, its addresses and its secrets. Nothing here touches a database.
 */
package dev.waybill.options;
