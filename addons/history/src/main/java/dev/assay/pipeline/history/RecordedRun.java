package dev.assay.pipeline.history;

import dev.assay.ValidationReport;

/**
 * A validation that was recorded.
 *
 * @param report as judged against history and accepted violations
 */
public record RecordedRun(String runId, ValidationReport report) {}
