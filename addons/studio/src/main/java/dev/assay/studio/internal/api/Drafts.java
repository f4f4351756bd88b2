package dev.assay.studio.internal.api;

import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.profile.Baseline;
import dev.assay.sql.Source;
import dev.assay.studio.internal.data.Tables;
import dev.assay.studio.internal.folder.ContractFolder;
import dev.assay.studio.internal.http.Recent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the page's drafts, and remembers what was last seen of their tables. */
public final class Drafts {
  private static final int MOST_PROFILES = 10;

  /**
   * The table that the page shows.
   *
   * @param contract all suites, this table's first, which give a file's columns the types of a run
   */
  record Shown(Suite table, List<Suite> contract) {
    static Shown of(ContractDraft draft, int table) {
      return new Shown(draft.table(table), draft.readableSuites(table));
    }
  }

  /** A table's profile and suggestions, with what they were made for. */
  record Profiled(Shown shown, Baseline baseline) {}

  /**
   * A table's columns.
   *
   * @param areGuessed whether their physical types are only a guess from a file's text
   */
  record LiveColumns(List<TableColumn> all, boolean areGuessed) {}

  final ContractFolder folder;
  final Recent<Profiled> profiles = new Recent<>(MOST_PROFILES, "profile", profile -> {});
  private final Map<String, LiveColumns> columns = new ConcurrentHashMap<>();

  public Drafts(ContractFolder folder) {
    this.folder = folder;
  }

  ContractDraft read(Draft draft) {
    return folder.draft(draft.path(), draft.text());
  }

  Shown shown(Draft draft) {
    return Shown.of(read(draft), draft.table());
  }

  LiveColumns readColumns(Suite suite, Tables.Reading reading) {
    LiveColumns live =
        new LiveColumns(
            reading.catalog().columns(suite),
            suite.source() instanceof Source.Named named
                && reading.hasGuessedTypes().test(named.name()));
    columns.put(suite.name(), live);
    return live;
  }

  /** As they were last read, so that rules can be edited while the database is away. */
  LiveColumns lastColumns(String table) {
    return columns.getOrDefault(table, new LiveColumns(List.of(), false));
  }
}
