package dev.assay.studio.internal.api;

import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.ContractException;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.contracts.form.Outline;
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

  /** A table's profile and suggestions, with the suite that they were made for. */
  record Profiled(Suite suite, Baseline baseline) {}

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

  /**
   * The shown table's suite. While the contract has a mistake, it is only the table with its
   * sensitive columns.
   */
  Suite suite(Draft draft) {
    ContractDraft contract = read(draft);
    try {
      return contract.suite(draft.table());
    } catch (ContractException mistake) {
      Outline.Table table = contract.outline().tables().get(draft.table());
      String[] sensitive =
          table.columns().stream()
              .filter(Outline.Column::sensitive)
              .map(Outline.Column::name)
              .toArray(String[]::new);
      Suite plain = Expectations.table(table.table());
      return sensitive.length == 0 ? plain : plain.sensitive(sensitive);
    }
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
