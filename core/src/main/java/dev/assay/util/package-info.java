/** Argument checks, lists and values, shared by core and its add-ons. */
package dev.assay.util;
