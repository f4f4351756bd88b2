package dev.assay.contracts.form;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.Contract;
import dev.assay.contracts.ContractException;
import dev.assay.contracts.internal.read.OtherContracts;
import dev.assay.contracts.internal.read.RunOptions;
import dev.assay.contracts.internal.yaml.Document;
import dev.assay.contracts.internal.yaml.YamlException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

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
    if (!reading.diagnostics().mistakes().isEmpty()
        || reading.parsed().whyNotRunnable().isPresent()) {
      throw new IllegalStateException("mistakes were expected in " + contract().suites());
    }
    return reading.table(table).suites();
  }
}
