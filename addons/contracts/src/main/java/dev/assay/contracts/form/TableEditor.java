package dev.assay.contracts.form;

import dev.assay.Check;
import dev.assay.Severity;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.read.Property;
import dev.assay.contracts.internal.write.CustomRuleWriter;
import dev.assay.contracts.internal.yaml.LostComments;
import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.util.Arguments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts forms and checks into one table of a contract. */
final class TableEditor {
  private final Reading reading;
  private final int table;
  private final List<TableColumn> live;
  private final TableColumns columns;

  /** A contract with a rule put in, and that rule. */
  record Result(Reading reading, WrittenRule rule) {}

  TableEditor(Reading reading, int table, List<TableColumn> live) {
    this.reading = reading;
    this.table = table;
    this.live = live;
    this.columns = new TableColumns(reading.columns(table), live);
  }

  Result add(RuleForm form) {
    WantedCheck wanted = wanted(form, Map.of());
    refuseRepeat(wanted);
    Reading after =
        RuleAdder.add(
            reading,
            table,
            List.of(new RuleAdder.Addition(wanted, Optional.empty(), Map.of())),
            live);
    return verified(List.of(), after, wanted);
  }

  Result change(WrittenRule rule, RuleForm form) {
    FormReader reader = new FormReader(reading.table(table).tables());
    RuleForm earlier =
        reading
            .form(rule, reader)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "This rule has no form. Change it in the contract's text, or remove it"));
    if (earlier.equals(form)) {
      return new Result(reading, rule);
    }
    Check old = rule.checks().get(0);
    boolean isCustom =
        reading.node(rule.path()) instanceof Mapping entry
            && entry.get("implementation").isPresent();
    WantedCheck wanted =
        wanted(isCustom ? form : inTheStandardsSyntax(form, earlier, rule), reader.values());
    if (!Meaning.of(old).equals(Meaning.of(wanted.resolved()))) {
      refuseRepeat(wanted);
    }
    Result changed =
        verified(rule.path(), new RuleChanger(reading, table, rule, wanted).change(live), wanted);
    Set<String> goneValues = valuesOf(old);
    goneValues.removeAll(valuesOf(wanted.resolved()));
    return withLostComments(changed, goneValues);
  }

  /**
   * Puts the comments of the lines that a change rewrote above the rule, except those beside a
   * value that is gone.
   */
  private Result withLostComments(Result changed, Set<String> goneValues) {
    Reading after = changed.reading();
    List<String> lost =
        LostComments.between(reading.document(), after.document()).stream()
            .filter(each -> each.item().filter(goneValues::contains).isEmpty())
            .map(LostComments.Comment::text)
            .toList();
    return lost.isEmpty()
        ? changed
        : new Result(
            after.edited(
                () ->
                    LostComments.putAbove(
                        after.document(), after.start(changed.rule().path()), lost)),
            changed.rule());
  }

  private static Set<String> valuesOf(Check check) {
    return check.rule().describe().arguments().stream()
        .flatMap(argument -> FormReader.items(argument).stream())
        .map(value -> FormReader.text(value))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** Passes over the checks that the table has. */
  Reading addAll(Map<Check, String> checksWithEvidence) {
    Set<Meaning> had = new HashSet<>(reading.meanings(table));
    List<RuleAdder.Addition> additions = new ArrayList<>();
    checksWithEvidence.forEach(
        (check, evidence) -> {
          WantedCheck wanted =
              wanted(check)
                  .orElseThrow(
                      () ->
                          new IllegalArgumentException(
                              "A contract cannot hold the check "
                                  + WordMatcher.quoted(check.name())));
          if (!had.contains(Meaning.of(check)) && had.add(Meaning.of(wanted.resolved()))) {
            additions.add(
                new RuleAdder.Addition(
                    wanted, Optional.of(evidence).filter(text -> !text.isBlank()), Map.of()));
          }
        });
    return additions.isEmpty() ? reading : RuleAdder.add(reading, table, additions, live);
  }

  /** The check as the contract would hold it, if it can. */
  Optional<WantedCheck> wanted(Check check) {
    try {
      return Optional.of(
          WantedCheck.read(
                  CustomRuleWriter.implementation(check), columns, reading.table(table).tables())
              .labelled(
                  each ->
                      labelled(
                              each,
                              check.severity(),
                              check.givenName().orElse(""),
                              check.description().orElse(""))
                          .withTags(check.tags())
                          .withDimension(check.dimension())));
    } catch (IllegalArgumentException notBuiltIn) {
      return Optional.empty();
    }
  }

  private WantedCheck wanted(RuleForm form, Map<String, Map<String, Object>> earlierValues) {
    return WantedCheck.read(
            new FormWriter(columns, earlierValues).implementation(form),
            columns,
            reading.table(table).tables())
        .labelled(
            each ->
                labelled(
                    each,
                    form.warning() ? Severity.WARNING : Severity.BLOCKING,
                    form.name(),
                    form.description()));
  }

  private static Check labelled(Check check, Severity severity, String name, String description) {
    return (name.isBlank() ? check : check.withName(name))
        .withSeverity(severity)
        .withDescription(description);
  }

  /**
   * A pattern in the standard's keys stays one of ECMA-262, and a query still takes placeholders.
   */
  private RuleForm inTheStandardsSyntax(RuleForm form, RuleForm earlier, WrittenRule rule) {
    Call call = form.call();
    String twin = ValueReplacer.twin(call.kind());
    if (twin.equals(call.kind())
        || !call.kind().equals(earlier.call().kind())
        || call.arguments().stream()
            .limit(1)
            .toList()
            .equals(earlier.call().arguments().subList(0, 1))) {
      return form;
    }
    List<String> names =
        call.kind().equals("scalar")
            ? reading.columns(table).values().stream()
                .filter(each -> Collections.indexOfSubList(rule.path(), each.path()) == 0)
                .map(Property::column)
                .toList()
            : call.columns();
    return new RuleForm(
        new Call(twin, names, call.arguments()),
        form.when(),
        form.per(),
        form.perDay(),
        form.tolerating(),
        form.warningAbove(),
        form.warning(),
        form.name(),
        form.description());
  }

  private void refuseRepeat(WantedCheck wanted) {
    Meaning meaning = Meaning.of(wanted.resolved());
    Arguments.check(
        reading.rules(table).stream()
            .flatMap(rule -> rule.checks().stream())
            .noneMatch(
                check ->
                    check.severity() == wanted.resolved().severity()
                        && Meaning.of(check).equals(meaning)),
        "The contract already has this rule");
  }

  private Result verified(List<Object> replaced, Reading after, WantedCheck wanted) {
    return new Result(
        after,
        Difference.between(reading, replaced, after)
            .only(table, wanted)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "This cannot be done without changing another rule. Make the change in the contract's text")));
  }
}
