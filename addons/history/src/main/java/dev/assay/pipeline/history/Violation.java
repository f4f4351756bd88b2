package dev.assay.pipeline.history;

import dev.assay.Severity;
import java.time.Instant;
import java.util.Optional;

/**
 * One row that breaks one check, however many runs see it: a row of {@code validation_errors}.
 *
 * @param runId the run that listed it
 * @param rowKey the key's parts joined by {@code |}; empty if the row has no key, the key is
 *     sensitive, or the check judged the table as a whole
 * @param column the columns that the check was called on, joined by commas
 * @param code the check's id
 * @param message the check's name and its result's message
 * @param detectedAt when a run first saw it
 * @param lastSeenAt when the run {@code lastRunId} did; a run does not note an accepted one
 * @param resolution empty while it is open
 * @param repairedAt when a run found it repaired, which closed it and ended any acceptance
 */
public record Violation(
    String id,
    String runId,
    String source,
    String table,
    Optional<String> rowKey,
    String column,
    String code,
    String message,
    Instant detectedAt,
    String lastRunId,
    Instant lastSeenAt,
    Severity severity,
    Optional<Violation.Resolution> resolution,
    Optional<Instant> repairedAt) {

  /**
   * Who closed a violation, when and why.
   *
   * @param accepted whether later runs overlook it
   */
  public record Resolution(String by, Instant at, String note, boolean accepted) {}
}
