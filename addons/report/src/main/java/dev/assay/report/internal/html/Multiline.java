package dev.assay.report.internal.html;

/** Text whose line breaks and tabs reach the page. In all other text they are escaped. */
record Multiline(String text) {}
