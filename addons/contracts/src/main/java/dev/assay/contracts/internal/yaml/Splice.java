package dev.assay.contracts.internal.yaml;

/** Other text for the characters between two offsets. */
record Splice(int from, int to, String replacement) {
  String applyTo(String text) {
    return text.substring(0, from) + replacement + text.substring(to);
  }
}
