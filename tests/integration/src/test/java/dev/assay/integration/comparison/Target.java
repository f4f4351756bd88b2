package dev.assay.integration.comparison;

/** The engines that all tests run on, and Trino, which only some builds have. */
enum Target {
  H2,
  POSTGRES,
  REDSHIFT,
  DUCKDB,
  TRINO
}
