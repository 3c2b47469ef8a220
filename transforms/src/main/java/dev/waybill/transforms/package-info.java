/**
 * The Beam transforms that copy and compare, usable in any pipeline. Tables and chunks are
 * elements, so a graph has one size however much it moves.
 */
package dev.waybill.transforms;
