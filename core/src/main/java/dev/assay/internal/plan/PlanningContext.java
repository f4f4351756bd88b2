package dev.assay.internal.plan;

import dev.assay.addon.TableSubstitution;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.dialect.Dialect;
import dev.assay.sql.Source;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;

/**
 * The run's dialect, clock and table lookup, as the planner needs them.
 *
 * @param tables resolves a source, or throws {@link CheckException}
 * @param keepsSnapshot false if each statement sees what others have committed since the last
 */
public record PlanningContext(
    Dialect dialect,
    Function<Source, Table> tables,
    Instant now,
    ZoneId zone,
    int samples,
    boolean keepsSnapshot,
    TableSubstitution substitution) {
  public PlanningContext inZone(ZoneId other) {
    return new PlanningContext(dialect, tables, now, other, samples, keepsSnapshot, substitution);
  }
}
