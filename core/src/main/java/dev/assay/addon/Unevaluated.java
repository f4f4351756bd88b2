package dev.assay.addon;

import dev.assay.rule.Description;
import dev.assay.rule.ExternalRule;

/** A rule that is known only by its description, such as one that was read from a report. */
public record Unevaluated(Description describe, String reason, boolean isError)
    implements ExternalRule {
  /** One that is reported as {@code NOT_EVALUATED}. */
  public Unevaluated(Description describe, String reason) {
    this(describe, reason, false);
  }

  @Override
  public boolean countsRows() {
    return true;
  }
}
