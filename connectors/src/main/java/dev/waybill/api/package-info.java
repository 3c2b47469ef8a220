/** What the user's own Java implements. Nothing here depends on the rest of Waybill. */
package dev.waybill.api;
