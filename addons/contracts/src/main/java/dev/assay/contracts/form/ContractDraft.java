package dev.assay.contracts.form;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.Contract;
import dev.assay.contracts.ContractException;
import dev.assay.contracts.internal.WordMatcher;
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
  private final Path file;
  private final List<Path> others;
  private final Reading reading;
  private final Map<Integer, TableEditor> editors = new ConcurrentHashMap<>();
  private final Optional<Outline.Problem> syntaxError;

  private ContractDraft(
      String text,
      Path file,
      List<Path> others,
      Reading reading,
      Optional<Outline.Problem> syntaxError) {
    this.text = text;
    this.file = file;
    this.others = List.copyOf(others);
    this.reading = reading;
    this.syntaxError = syntaxError;
  }

  /**
   * Reads any text.
   *
   * @param others the contracts in which relationships find their parents
   */
  public static ContractDraft of(String text, Path file, List<Path> others) {
    try {
      Document document = Document.of(text);
      RunOptions options = RunOptions.among(OtherContracts.around(file, document.root(), others));
      return new ContractDraft(
          text, file, others, new Reading(document, file.toString(), options), Optional.empty());
    } catch (YamlException e) {
      Outline.Problem error =
          new Outline.Problem(
              e.span().line(), e.span().column(), String.valueOf(e.getMessage()), true);
      return new ContractDraft(
          text,
          file,
          others,
          new Reading(Document.of(""), file.toString(), RunOptions.NONE),
          Optional.of(error));
    }
  }

  public String text() {
    return text;
  }

  /** All that can be read, and the mistakes. */
  public Outline outline() {
    return syntaxError
        .map(error -> new Outline("", "", List.of(error), List.of()))
        .orElseGet(() -> new Outliner(reading).outline());
  }

  /**
   * The contract.
   *
   * @throws ContractException listing all its mistakes
   */
  public Contract contract() {
    return Contract.parse(text, file, others);
  }

  /**
   * A table's scope, zone, sensitive columns and all its checks. Where its columns name different
   * zones, only {@link #suites} judges each in its own.
   *
   * @throws ContractException if the contract cannot run
   */
  public Suite suite(int table) {
    List<Suite> suites = suites(table);
    return suites.size() == 1
        ? suites.get(0)
        : reading.suite(table).withoutChecks().expect(reading.table(table).checks());
  }

  /**
   * The same with only one rule's checks, in the zone of their column.
   *
   * @throws ContractException if the contract cannot run
   */
  public Suite suite(int table, String ruleId) {
    List<Suite> suites = suites(table);
    List<Check> checks = reading.rule(table, ruleId).checks();
    // With wrong settings no suite has them, and the one check that there is says why.
    return suites.stream()
        .filter(suite -> suite.checks().contains(checks.get(0)))
        .findFirst()
        .map(suite -> suite.withoutChecks().expect(checks))
        .orElse(suites.get(0));
  }

  /**
   * A table's suites as the contract runs them: one for each zone that its columns name.
   *
   * @throws ContractException if the contract cannot run
   */
  public List<Suite> suites(int table) {
    boolean runs =
        reading.diagnostics().mistakes().isEmpty() && reading.parsed().whyNotRunnable().isEmpty();
    // If it does not run, the contract throws and says why.
    return runs ? reading.table(table).suites() : contract().suites();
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
    return with(reading.without(reading.rule(table, ruleId).paths()));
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
        .forEach(rule -> paths.addAll(rule.paths()));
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

  private static boolean isSensitive(Map<String, Property> listed, String name) {
    return Optional.ofNullable(listed.get(name)).filter(Property::isSensitive).isPresent();
  }

  private ContractDraft with(Reading edited) {
    return new ContractDraft(edited.document().text(), file, others, edited, Optional.empty());
  }
}
