package dev.assay.contracts.form;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.Change;
import dev.assay.contracts.Contract;
import dev.assay.contracts.ContractException;
import dev.assay.contracts.Remark;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.compare.VersionChanges;
import dev.assay.contracts.internal.read.OtherContracts;
import dev.assay.contracts.internal.read.Property;
import dev.assay.contracts.internal.read.RunOptions;
import dev.assay.contracts.internal.write.TableExtender;
import dev.assay.contracts.internal.yaml.Document;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.contracts.internal.yaml.Patch;
import dev.assay.contracts.internal.yaml.Scalar;
import dev.assay.contracts.internal.yaml.YamlException;
import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A contract's text while it is edited, which may be wrong or not even YAML. Immutable.
 *
 * <p>A table is given by its index in the {@link #outline}. Wrong input throws {@link
 * IllegalArgumentException}, with a message for someone who writes no YAML.
 */
@CheckReturnValue
public final class ContractDraft {
  /** A draft with a rule put in, and that rule's id in it. */
  public record Edit(ContractDraft draft, String ruleId) {}

  private final String text;
  private final Reading reading;
  private final Map<Integer, TableEditor> editors = new ConcurrentHashMap<>();
  private final Optional<Remark> syntaxError;

  private ContractDraft(String text, Reading reading, Optional<Remark> syntaxError) {
    this.text = text;
    this.reading = reading;
    this.syntaxError = syntaxError;
  }

  /** Reads any text as if it were in this file, among the others. */
  public static ContractDraft of(String text, Path file, SavedContracts others) {
    String source = file.toString();
    try {
      Document document = Document.of(text);
      RunOptions options =
          RunOptions.among(OtherContracts.around(file, document.root(), others::index));
      return new ContractDraft(text, new Reading(document, source, options), Optional.empty());
    } catch (YamlException e) {
      return new ContractDraft(
          text,
          new Reading(Document.of(""), source, RunOptions.NONE),
          Optional.of(
              new Remark(
                  source, e.span().line(), e.span().column(), String.valueOf(e.getMessage()))));
    }
  }

  /**
   * If its servers leave the tables' schema open, the same draft on this server or in this schema.
   */
  public ContractDraft choosing(Optional<String> server, Optional<String> schema) {
    if (syntaxError.isPresent()
        || reading.parsed().whyNotRunnable().isEmpty()
        || (server.isEmpty() && schema.isEmpty())) {
      return this;
    }
    try {
      return with(reading.choosing(server, schema));
    } catch (IllegalArgumentException notOneOfItsServers) {
      return choosing(Optional.empty(), schema);
    }
  }

  public String text() {
    return text;
  }

  /** All that can be read, and the mistakes. */
  public Outline outline() {
    return syntaxError
        .map(error -> new Outline("", "", List.of(Outliner.problem(error, true)), List.of()))
        .orElseGet(() -> new Outliner(reading).outline());
  }

  /**
   * Refuses what the outline calls a mistake, though the other rules could run.
   *
   * @throws ContractException listing them
   */
  public void requireNoMistake() {
    refuse(refusals());
    refuse(reading.lint().mistakes());
  }

  /**
   * What a run checks, as {@link Contract#suites} gives it.
   *
   * @throws ContractException if the contract cannot run
   */
  public List<Suite> suites() {
    requireRunnable();
    return reading.parsed().suites();
  }

  /**
   * What a run checks for one rule: a suite for each zone that its columns name.
   *
   * @throws ContractException if the contract cannot run
   */
  public List<Suite> suites(int table, String ruleId) {
    requireRunnable();
    List<Check> checks = reading.rule(table, ruleId).checks();
    List<Suite> all = reading.table(table).suites();
    List<Suite> own =
        all.stream()
            .map(
                suite ->
                    suite
                        .withoutChecks()
                        .expect(checks.stream().filter(suite.checks()::contains).toList()))
            .filter(suite -> !suite.checks().isEmpty())
            .toList();
    // With wrong settings no suite has them, and the one check that there is says why.
    return own.isEmpty() ? all : own;
  }

  /**
   * A table in its usual zone, without checks. A mistake may have cost it its scope or a sensitive
   * column, so see {@link #requireNoMistake} before you show its values.
   *
   * @throws ContractException if the text is not YAML
   */
  public Suite table(int table) {
    refuse(syntaxError.stream().toList());
    return reading.suite(table).withoutChecks();
  }

  /**
   * The suites of all tables, as far as they can be read despite mistakes, with this table's first.
   */
  public List<Suite> readableSuites(int table) {
    return Stream.concat(
            Stream.of(reading.table(table)),
            reading.parsed().tables().stream()
                .filter(
                    other -> !other.object().path().equals(reading.table(table).object().path())))
        .flatMap(each -> each.suites().stream())
        .toList();
  }

  /** As {@link Contract#changesTo}; empty if a mistake keeps either from being read. */
  public Optional<List<Change>> changesTo(ContractDraft newer) {
    return refusals().isEmpty() && newer.refusals().isEmpty()
        ? Optional.of(VersionChanges.between(reading.parsed(), newer.reading.parsed()))
        : Optional.empty();
  }

  /**
   * Adds a rule, or changes one in its place and notation where those can still say it. The result
   * has been read back to prove that it holds the check, and that no other changed.
   *
   * @param ruleId empty to add
   * @param live the real table's columns, perhaps none, which give the values their types
   */
  public Edit put(int table, String ruleId, RuleForm form, List<TableColumn> live) {
    TableEditor editor = new TableEditor(reading, table, live);
    TableEditor.Result result =
        ruleId.isEmpty() ? editor.add(form) : editor.change(reading.rule(table, ruleId), form);
    return new Edit(with(result.reading()), result.rule().id());
  }

  public ContractDraft remove(int table, String ruleId) {
    return with(reading.without(reading.ownPaths(reading.rule(table, ruleId))));
  }

  /** Adds the checks that it does not have, each with its evidence as a comment. */
  public ContractDraft addAll(
      int table, Map<Check, String> checksWithEvidence, List<TableColumn> live) {
    return with(new TableEditor(reading, table, live).addAll(checksWithEvidence));
  }

  /** Lists the columns that are not listed yet, with their logical types. */
  public ContractDraft addColumns(int table, List<TableColumn> columns, boolean withPhysicalTypes) {
    TableColumns known = new TableColumns(reading.columns(table), columns);
    TableExtender extender = new TableExtender(reading.table(table), List.of());
    columns.stream()
        .filter(column -> !known.isListed(column.name()))
        .forEach(column -> extender.list(column, withPhysicalTypes));
    return with(reading.edited(() -> extender.applyTo(reading.document())));
  }

  /** Removes a column, and every rule that is on it, alone or with others. */
  public ContractDraft removeColumn(int table, String column) {
    String name = new TableColumns(reading.columns(table), List.of()).spelled(column);
    List<List<Object>> paths = new ArrayList<>();
    reading.table(table).object().properties().stream()
        .filter(each -> each.column().equals(name))
        .forEach(each -> paths.add(each.path()));
    reading.rules(table).stream()
        .filter(rule -> rule.columns().contains(name))
        .forEach(rule -> paths.addAll(reading.ownPaths(rule)));
    Arguments.check(!paths.isEmpty(), "The contract has no column " + WordMatcher.quoted(column));
    return with(reading.without(paths));
  }

  /**
   * Sets whether reports mask the values of these columns. A sensitive one is listed if need be.
   */
  public ContractDraft withSensitive(int table, List<String> columns, boolean sensitive) {
    Map<String, Property> listed = reading.columns(table);
    List<String> changing =
        columns.stream()
            .map(new TableColumns(listed, List.of())::spelled)
            .filter(name -> isSensitive(listed, name) != sensitive)
            .toList();
    if (sensitive) {
      TableExtender extender = new TableExtender(reading.table(table), List.of());
      changing.forEach(extender::markSensitive);
      return with(reading.edited(() -> extender.applyTo(reading.document())));
    }
    Reading after =
        reading.without(
            changing.stream()
                .map(
                    name ->
                        Lists.<Object>with(
                            requireNonNull(listed.get(name)).path(), "classification"))
                .filter(path -> reading.document().find(path).isPresent())
                .toList());
    Map<String, Property> left = after.columns(table);
    for (String name : changing) {
      Arguments.check(
          !isSensitive(left, name),
          WordMatcher.quoted(name)
              + " is also marked as personal by a tag, a custom property or one of its parts. Remove that in the contract's text");
    }
    return with(after);
  }

  /** Sets the contract's own version. */
  public ContractDraft withVersion(String version) {
    Arguments.check(!version.isBlank(), "Enter the version");
    Arguments.check(
        reading.document().root() instanceof Mapping,
        "Correct the mistake in the contract's text first");
    boolean underInfo =
        reading.document().find(List.of("version")).isEmpty()
            && reading.document().find(List.of("info", "version")).isPresent();
    List<Object> path = underInfo ? List.of("info", "version") : List.of("version");
    Patch patch = new Patch(reading.document());
    // No reader takes three numbers for one, so they need no new quotes.
    patch.set(
        path,
        version.matches("\\d+\\.\\d+\\.\\d+") && reading.node(path) instanceof Scalar old
            ? old.withText(version)
            : version.strip());
    return with(reading.edited(patch::apply));
  }

  /** Whether a rule says the same, whatever its severity and labels. */
  public boolean has(int table, Check check) {
    Set<Meaning> meanings = reading.meanings(table);
    return meanings.contains(Meaning.of(check))
        || editors
            .computeIfAbsent(table, first -> new TableEditor(reading, table, List.of()))
            .wanted(check)
            .filter(wanted -> meanings.contains(Meaning.of(wanted.resolved())))
            .isPresent();
  }

  private List<Remark> refusals() {
    return syntaxError.map(List::of).orElseGet(reading.diagnostics()::mistakes);
  }

  private void requireRunnable() {
    refuse(refusals());
    refuse(reading.parsed().whyNotRunnable().stream().toList());
  }

  private static void refuse(List<Remark> mistakes) {
    if (!mistakes.isEmpty()) {
      throw new ContractException(mistakes);
    }
  }

  private static boolean isSensitive(Map<String, Property> listed, String name) {
    return Optional.ofNullable(listed.get(name)).filter(Property::isSensitive).isPresent();
  }

  private ContractDraft with(Reading edited) {
    return new ContractDraft(edited.document().text(), edited, Optional.empty());
  }
}
