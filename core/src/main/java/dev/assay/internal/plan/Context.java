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
 * What planning needs from a run.
 *
 * @param tables resolves a source, or throws {@link CheckException}
 * @param keepsSnapshot false if each statement sees what others have committed since the last
 */
public record Context(
    Dialect dialect,
    Function<Source, Table> tables,
    Instant now,
    ZoneId zone,
    int samples,
    boolean keepsSnapshot,
    TableSubstitution substitution) {
  public Context inZone(ZoneId other) {
    return new Context(dialect, tables, now, other, samples, keepsSnapshot, substitution);
  }
}
