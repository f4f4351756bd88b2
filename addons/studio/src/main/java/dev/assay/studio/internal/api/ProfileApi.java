package dev.assay.studio.internal.api;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.Suite;
import dev.assay.catalog.Key;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.profile.Baseline;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profiler;
import dev.assay.profile.TableBrowser;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.studio.internal.data.Tables;
import dev.assay.studio.internal.http.Endpoints;
import dev.assay.studio.internal.http.Job;
import dev.assay.text.PersonalNames;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Profiles a table, with suggestions and histograms. */
public final class ProfileApi {
  /** A profile takes longer with each column, so it waits to be asked beyond this many cells. */
  private static final long MOST_CELLS_UNASKED = 20_000_000;

  record ProfileRequest(Draft draft, boolean isAsked) {}

  record HistogramRequest(String profile, List<String> columns) {}

  private final Drafts drafts;
  private final Tables tables;

  public ProfileApi(Drafts drafts, Tables tables) {
    this.drafts = drafts;
    this.tables = tables;
  }

  public void addTo(Endpoints api) {
    api.add("profile", ProfileRequest.class, this::profile);
    api.add("histograms", HistogramRequest.class, this::histograms);
  }

  private Object profile(ProfileRequest request, Job job) {
    ContractDraft contract = drafts.read(request.draft());
    // A mistake may be in the very key that masks a column, or limits the rows.
    contract.requireNoMistake();
    Drafts.Shown shown = Drafts.Shown.of(contract, request.draft().table());
    Suite suite = shown.table();
    return tables.read(
        shown.contract(),
        job,
        reading -> {
          List<TableColumn> columns = drafts.readColumns(suite, reading).all();
          Optional<Estimate> estimate = estimate(suite, columns.size(), reading.catalog());
          if (estimate.isPresent() && !request.isAsked()) {
            return estimate.get();
          }
          List<TableName> parents =
              likelyParents(suite, columns, tables.list(job), reading.catalog());
          job.report("profiling " + suite.name());
          Baseline baseline =
              Profiler.on(reading.validator())
                  .withParents(parents.stream().map(TableName::toString).toArray(String[]::new))
                  .suggest(suite);
          return ProfileView.of(
              drafts.profiles.add(new Drafts.Profiled(shown, baseline)),
              baseline,
              estimate.isEmpty());
        });
  }

  /** A profile also tries the table's foreign keys, and so reads their parents. */
  private static Optional<Estimate> estimate(Suite suite, int columns, TableBrowser catalog) {
    if (!(suite.source() instanceof Source.Named named) || Estimate.holdsSql(suite)) {
      return Optional.of(
          new Estimate(List.of("Its rows are chosen by SQL, which can read any table.")));
    }
    Stream<TableName> parents =
        catalog.definition(suite).keys().stream()
            .flatMap(key -> key.parent().stream())
            .map(Key.Parent::table);
    return Estimate.unlessCheap(
        Stream.concat(Stream.of(named.name()), parents).toList(),
        catalog,
        size -> size.isCheap() && size.rows().orElse(0) * columns <= MOST_CELLS_UNASKED);
  }

  /**
   * The small tables of the same schema that a column is named after, as customer_id is after
   * customers.
   */
  private static List<TableName> likelyParents(
      Suite suite, List<TableColumn> columns, List<TableName> others, TableBrowser catalog) {
    Set<String> words =
        columns.stream()
            .flatMap(column -> PersonalNames.words(column.name()).stream())
            .collect(toSet());
    return others.stream()
        .filter(
            other ->
                suite.source() instanceof Source.Named own
                    && !other.equals(own.name())
                    && other.schema().equals(own.name().schema()))
        .filter(
            other ->
                Stream.of("", "s", "es")
                    .anyMatch(
                        plural ->
                            words.contains(
                                other
                                    .table()
                                    .toLowerCase(Locale.ROOT)
                                    .replaceFirst("ies$", "y")
                                    .replaceFirst(plural + "$", ""))))
        .filter(other -> Estimate.size(other, catalog).isCheap())
        .toList();
  }

  private Map<String, List<ProfileView.Bar>> histograms(HistogramRequest request, Job job) {
    Drafts.Profiled profiled = drafts.profiles.get(request.profile());
    List<ColumnProfile> columns =
        profiled.baseline().profile().columns().stream()
            .filter(column -> request.columns().contains(column.name()))
            .toList();
    return tables
        .read(
            profiled.shown().contract(),
            job,
            reading ->
                Profiler.on(reading.validator()).histograms(profiled.shown().table(), columns))
        .entrySet()
        .stream()
        .collect(toMap(Map.Entry::getKey, histogram -> ProfileView.bars(histogram.getValue())));
  }
}
