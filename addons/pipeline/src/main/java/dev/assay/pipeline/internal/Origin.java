package dev.assay.pipeline.internal;

import dev.assay.pipeline.Filler;
import dev.assay.sql.TableName;
import java.util.List;

/** Where a load's rows come from. */
public sealed interface Origin {

  /** A table or view of the caller's. */
  record Existing(TableName table) implements Origin {}

  /**
   * The caller's code.
   *
   * @param columns empty for all that can be written
   */
  record Filled(List<String> columns, Filler filler) implements Origin {}
}
