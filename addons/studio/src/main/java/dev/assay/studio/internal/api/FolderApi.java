package dev.assay.studio.internal.api;

import dev.assay.AssayException;
import dev.assay.contracts.Change;
import dev.assay.contracts.form.ContractDraft;
import dev.assay.contracts.form.Outline;
import dev.assay.contracts.form.RuleKind;
import dev.assay.contracts.form.Vocabulary;
import dev.assay.studio.internal.folder.ContractFolder;
import dev.assay.studio.internal.folder.TextDiff;
import dev.assay.studio.internal.http.Endpoints;
import dev.assay.studio.internal.http.Endpoints.Nothing;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Lists, opens, reviews and saves the folder's contracts. None of it needs the database. */
public final class FolderApi {
  record Start(
      String folder, String source, boolean hasHistory, String user, List<RuleKind> kinds) {}

  record Summary(String path, List<TableSummary> tables, boolean hasMistakes) {}

  record TableSummary(String table, int rules, List<Outline.Relationship> relationships) {}

  record Open(String path) {}

  /**
   * A text to save.
   *
   * @param saved the file's text when the page read it; null for a new file
   */
  record Save(String path, @Nullable String saved, String text) {}

  record Review(
      List<String> diff,
      List<Change> changes,
      boolean isComparable,
      String savedVersion,
      List<Outline.Problem> mistakes,
      @Nullable Conflict conflict) {}

  /**
   * A file that is no longer as the page read it.
   *
   * @param onDisk null if it was deleted
   * @param merged both its changes and the page's; null if they touch
   */
  record Conflict(@Nullable String onDisk, List<String> diff, @Nullable String merged) {}

  private final ContractFolder folder;
  private final String source;
  private final boolean hasHistory;

  public FolderApi(ContractFolder folder, String source, boolean hasHistory) {
    this.folder = folder;
    this.source = source;
    this.hasHistory = hasHistory;
  }

  public void addTo(Endpoints api) {
    api.add(
        "start",
        Nothing.class,
        (nothing, job) ->
            new Start(
                folder.name(),
                source,
                hasHistory,
                System.getProperty("user.name"),
                Vocabulary.kinds()));
    api.add("contracts", Nothing.class, (nothing, job) -> summaries());
    api.add("open", Open.class, (request, job) -> text(request.path()));
    api.add("review", Save.class, (request, job) -> review(request));
    api.add("save", Save.class, (request, job) -> save(request));
  }

  private String text(String path) {
    return folder
        .read(path)
        .orElseThrow(() -> new IllegalArgumentException(path + " no longer exists"));
  }

  private List<Summary> summaries() {
    List<String> paths = folder.list();
    BiFunction<String, String, ContractDraft> reader = folder.reader();
    return paths.stream().map(path -> summary(path, reader)).toList();
  }

  private Summary summary(String path, BiFunction<String, String, ContractDraft> reader) {
    try {
      Outline outline = reader.apply(path, text(path)).outline();
      return new Summary(
          path,
          outline.tables().stream()
              .map(
                  table ->
                      new TableSummary(table.table(), table.rules().size(), table.relationships()))
              .toList(),
          !mistakes(outline).isEmpty());
    } catch (AssayException | UncheckedIOException | IllegalArgumentException unreadable) {
      // Opening it gives the cause.
      return new Summary(path, List.of(), true);
    }
  }

  private Review review(Save request) {
    String saved = Objects.requireNonNullElse(request.saved(), "");
    ContractDraft draft = folder.draft(request.path(), request.text());
    ContractDraft before = folder.draft(request.path(), saved);
    Optional<List<Change>> changes = before.changesTo(draft);
    return new Review(
        TextDiff.unified(saved, request.text()),
        changes.orElse(List.of()),
        changes.isPresent(),
        before.outline().version(),
        mistakes(draft.outline()),
        conflict(request));
  }

  private @Nullable Conflict conflict(Save request) {
    String saved = request.saved();
    String onDisk = folder.read(request.path()).orElse(null);
    if (Objects.equals(saved, onDisk)) {
      return null;
    }
    return saved == null || onDisk == null
        ? new Conflict(onDisk, List.of(), null)
        : new Conflict(
            onDisk,
            TextDiff.unified(saved, onDisk),
            TextDiff.merge(saved, onDisk, request.text()).orElse(null));
  }

  /**
   * False if the file has changed. A wrong contract is refused, since it would stop every run of
   * its folder.
   */
  private boolean save(Save request) {
    folder.draft(request.path(), request.text()).requireNoMistake();
    return folder.save(request.path(), Optional.ofNullable(request.saved()), request.text());
  }

  private static List<Outline.Problem> mistakes(Outline outline) {
    return outline.problems().stream().filter(Outline.Problem::isMistake).toList();
  }
}
