package dev.assay.profile;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.AssayException;
import dev.assay.Suite;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.profile.internal.ValueMasker;
import dev.assay.profile.internal.histogram.HistogramScan;
import dev.assay.profile.internal.scan.TableScan;
import dev.assay.profile.internal.suggest.ParentKey;
import dev.assay.profile.internal.suggest.Suggester;
import dev.assay.sql.TableName;
import dev.assay.util.Arguments;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Profiles tables and suggests checks for them, with the timeout, cancellation and other guarantees
 * of a {@link Validator}. Immutable and thread-safe: each {@code with} method returns a copy.
 *
 * <pre>{@code
 * Profiler profiler = Profiler.on(Validator.on(dataSource));
 * System.out.println(profiler.profile(table("sales.orders")));
 * Suite checks = profiler.suggest(table("sales.orders")).suite();
 * }</pre>
 *
 * <p>A suite describes the table or query, its scope, zone and sensitive columns. Its checks are
 * ignored. Its methods throw {@link AssayException} if the table cannot be read at all.
 */
@CheckReturnValue
public final class Profiler {
  private final Validator validator;
  private final OptionalDouble sample;
  private final ValueMasker masker;
  private final List<TableName> parents;

  private Profiler(
      Validator validator, OptionalDouble sample, ValueMasker masker, List<TableName> parents) {
    this.validator = validator;
    this.sample = sample;
    this.masker = masker;
    this.parents = parents;
  }

  /**
   * Estimates the distributions of a big table from a sample, and shows no text but category codes.
   */
  public static Profiler on(Validator validator) {
    return new Profiler(
        requireNonNull(validator, "validator is null"),
        OptionalDouble.empty(),
        ValueMasker.HARMLESS_ONLY,
        List.of());
  }

  /**
   * Estimates distributions from this random fraction of the rows. With 1, every figure is exact,
   * which takes minutes on millions of rows.
   */
  public Profiler withSample(double fraction) {
    Arguments.check(
        fraction > 0 && fraction <= 1,
        "a sample is a fraction above 0 and up to 1, but is " + fraction);
    return new Profiler(validator, OptionalDouble.of(fraction), masker, parents);
  }

  /** Also shows the values of these columns in profiles, unless they are sensitive. */
  public Profiler withValuesOf(String... columns) {
    return new Profiler(validator, sample, new ValueMasker(List.of(columns), false), parents);
  }

  /** Shows the values of every column that is not sensitive in profiles. */
  public Profiler withAllValues() {
    return new Profiler(validator, sample, new ValueMasker(List.of(), true), parents);
  }

  /** Also suggests references to these tables, from columns that are named after their keys. */
  public Profiler withParents(String... tables) {
    return new Profiler(
        validator, sample, masker, Stream.of(tables).map(TableName::parse).toList());
  }

  /** Describes each column, from one snapshot. */
  public Profile profile(Suite table) {
    return masker.applyTo(
        inspect(table, database -> new TableScan(database, table, sample).profile()));
  }

  /**
   * Counts the values of number, date and timestamp columns in up to 16 bins each, exactly, with
   * one scan for each 50 columns. A column that is withheld, personal, sensitive or empty gets
   * none.
   *
   * @param columns from this table's profile, which gives the bins their edges
   * @return by the column's name, in the order given
   */
  public Map<String, Histogram> histograms(Suite table, List<ColumnProfile> columns) {
    return inspect(table, database -> HistogramScan.count(database, table, columns));
  }

  /** Profiles a table, drafts checks from that and the catalog, and keeps those that pass on it. */
  public Baseline suggest(Suite table) {
    return suggest(table, List.of());
  }

  /** Suggests checks for every table of a schema in the connected database. */
  public SchemaProfiler schema(String name) {
    return new SchemaProfiler(this, Arguments.name(name, "schema"));
  }

  Baseline suggest(Suite table, List<ParentKey> siblings) {
    Suggester suggester =
        inspect(table, database -> Suggester.read(database, table, sample, parents, siblings));
    return new Baseline(
        suggester.verify(table, validator),
        masker.applyTo(suggester.profile()),
        suggester.declarations().definition());
  }

  Validator validator() {
    return validator;
  }

  private <T> T inspect(Suite table, Function<Database, T> work) {
    try {
      return validator.inspect(table.zone(), work);
    } catch (CheckException unreadable) {
      throw new AssayException("cannot profile " + table.name() + ": " + unreadable.getMessage());
    }
  }
}
