package dev.assay.pipeline.history;

import dev.assay.Check;
import dev.assay.Outcome;
import dev.assay.Severity;
import dev.assay.Status;
import dev.assay.rule.Dimension;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One check in one run: a row of {@code data_quality_logs}. It holds no cell value.
 *
 * <p>The runs of one check share their table, subject, check id and variant.
 *
 * @param checkId see {@link Check#id}
 * @param variant 1, or 2 and up for further checks of a run that have the same id
 * @param metric the failing rows, or the figure that an aggregate rule judged
 * @param violationsCapped whether more rows failed than {@code validation_errors} lists
 * @param rowsInScope the rows that its suite looked at, if they were counted
 * @param runOutcome of its whole suite
 */
public record CheckRun(
    String runId,
    Instant checkedAt,
    String table,
    Subject subject,
    String checkId,
    int variant,
    String checkName,
    Dimension dimension,
    Status status,
    Severity severity,
    String message,
    Optional<BigDecimal> metric,
    OptionalLong failingRows,
    OptionalLong checkedRows,
    boolean violationsCapped,
    OptionalLong rowsInScope,
    Outcome runOutcome) {}
