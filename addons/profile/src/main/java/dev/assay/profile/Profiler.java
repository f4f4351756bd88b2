package dev.assay.profile;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.AssayException;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.profile.internal.scan.SampleSize;
import dev.assay.profile.internal.scan.TableScan;
import dev.assay.profile.internal.suggest.Findings;
import dev.assay.profile.internal.suggest.Keys;
import dev.assay.profile.internal.suggest.Trial;
import dev.assay.sql.TableName;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Profiles tables and suggests checks for them, with the timeout, cancellation and other promises
 * of a {@link Validator}. Immutable and thread-safe: each {@code with} method returns a copy.
 *
 * <pre>{@code
 * Profiler profiler = Profiler.on(Validator.on(dataSource));
 * System.out.println(profiler.profile(table("sales.orders")));
 * Suite checks = profiler.suggest(table("sales.orders")).suite();
 * }</pre>
 *
 * <p>A suite describes the table or query, its scope, zone and sensitive columns. Its checks play
 * no part. Both methods throw {@link AssayException} if the table cannot be read at all.
 */
@CheckReturnValue
public final class Profiler {
  private final Validator validator;
  private final SampleSize sampleSize;
  private final Disclosure disclosure;
  private final List<TableName> parents;

  private Profiler(
      Validator validator, SampleSize sampleSize, Disclosure disclosure, List<TableName> parents) {
    this.validator = validator;
    this.sampleSize = sampleSize;
    this.disclosure = disclosure;
    this.parents = parents;
  }

  /** Estimates the distributions of a big table from a sample, and shows no text but codes. */
  public static Profiler on(Validator validator) {
    return new Profiler(
        requireNonNull(validator, "validator is null"),
        new SampleSize(OptionalDouble.empty()),
        Disclosure.HARMLESS_ONLY,
        List.of());
  }

  /**
   * Estimates distributions from this random fraction of the rows. With 1, every figure is exact,
   * which takes minutes on millions of rows.
   */
  public Profiler withSample(double fraction) {
    if (!(fraction > 0 && fraction <= 1)) {
      throw new IllegalArgumentException(
          "a sample is a fraction above 0 and up to 1, but is " + fraction);
    }
    return new Profiler(
        validator, new SampleSize(OptionalDouble.of(fraction)), disclosure, parents);
  }

  /** Also shows the values of these columns in profiles, unless they are sensitive. */
  public Profiler withValuesOf(String... columns) {
    return new Profiler(validator, sampleSize, new Disclosure(List.of(columns), false), parents);
  }

  /** Shows the values of every column that is not sensitive in profiles. */
  public Profiler withAllValues() {
    return new Profiler(validator, sampleSize, new Disclosure(List.of(), true), parents);
  }

  /** Also suggests references to these tables, from columns that are named after their keys. */
  public Profiler withParents(String... tables) {
    return new Profiler(
        validator, sampleSize, disclosure, Stream.of(tables).map(TableName::parse).toList());
  }

  /** Describes each column, from one snapshot. */
  public Profile profile(Suite table) {
    return disclosure.applyTo(
        inspect(
            table,
            database -> new TableScan(database, table, sampleSize).profile(column -> false)));
  }

  /** Profiles a table, drafts checks from that and the catalog, and keeps those that pass on it. */
  public Baseline suggest(Suite table) {
    Findings findings =
        inspect(
            table,
            database ->
                new Findings(
                    new TableScan(database, table, sampleSize).profile(Findings::needsExactCounts),
                    Keys.read(database, database.rows(table).table(), parents),
                    database.rows(table).now()));
    return new Baseline(
        Trial.run(table, findings, validator), disclosure.applyTo(findings.profile()));
  }

  private <T> T inspect(Suite table, Function<Database, T> work) {
    try {
      return validator.inspect(table.zone(), work);
    } catch (CheckException unreadable) {
      throw new AssayException("cannot profile " + table.name() + ": " + unreadable.getMessage());
    }
  }
}
