package dev.assay.pipeline.internal;

import dev.assay.history.store.Audit;
import java.util.Optional;

/**
 * Staged rows that have passed everything that can be known without the target's rows.
 *
 * @param mapping the rows to publish, in the target's types
 * @param bad the rows for the quarantine
 * @param partition a condition on the target's rows
 * @param mayLeavePartition whether only the published rows can show that they meet it
 */
record ApprovedRows(
    ColumnMapping mapping,
    Optional<TempTable> bad,
    long superseded,
    Optional<Audit> audit,
    Optional<String> partition,
    boolean mayLeavePartition) {}
