package dev.assay.contracts.form;

import static java.util.stream.Collectors.joining;

import dev.assay.Check;
import dev.assay.Severity;
import dev.assay.addon.Unevaluated;
import dev.assay.contracts.Lint;
import dev.assay.contracts.Remark;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.read.Property;
import dev.assay.contracts.internal.yaml.Patch;
import dev.assay.contracts.internal.yaml.Span;
import dev.assay.rule.Description;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the outline of a contract. */
final class Outliner {
  private final Reading reading;
  private final int[] lineEnds;

  Outliner(Reading reading) {
    this.reading = reading;
    String text = reading.document().text();
    this.lineEnds =
        IntStream.range(0, text.length()).filter(at -> text.charAt(at) == '\n').toArray();
  }

  Outline outline() {
    ParsedContract parsed = reading.parsed();
    return new Outline(
        parsed.name(),
        parsed.version(),
        problems(),
        IntStream.range(0, parsed.tables().size()).mapToObj(this::table).toList());
  }

  private List<Outline.Problem> problems() {
    List<Remark> refusals = reading.diagnostics().mistakes();
    Lint lint = reading.lint();
    List<Remark> mistakes = refusals.isEmpty() ? lint.mistakes() : refusals;
    Set<List<Integer>> wrong = new HashSet<>();
    List<Outline.Problem> problems = new ArrayList<>();
    for (Remark each : mistakes) {
      wrong.add(List.of(each.line(), each.column()));
      problems.add(problem(each, true));
    }
    Stream.of(
            lint.obstacles(), lint.warnings(), reading.parsed().whyNotRunnable().stream().toList())
        .flatMap(List::stream)
        .distinct()
        .filter(each -> !wrong.contains(List.of(each.line(), each.column())))
        .forEach(each -> problems.add(problem(each, false)));
    return problems.stream().sorted(Comparator.comparingInt(Outline.Problem::line)).toList();
  }

  static Outline.Problem problem(Remark remark, boolean isMistake) {
    return new Outline.Problem(remark.line(), remark.column(), remark.message(), isMistake);
  }

  private Outline.Table table(int index) {
    ParsedContract.ParsedTable table = reading.table(index);
    FormReader forms = new FormReader(table.tables());
    List<WrittenRule> rules = reading.rules(index);
    return new Outline.Table(
        table.object().name(),
        reading.suite(index).name(),
        table.object().node().span().line(),
        reading.columns(index).values().stream().map(Outliner::column).toList(),
        rules.stream().map(rule -> rule(rule, forms)).toList(),
        rules.stream().flatMap(Outliner::relationships).toList());
  }

  private static Outline.Column column(Property property) {
    return new Outline.Column(
        property.column(),
        property.type().isDeclared() ? property.type().words() : "",
        property.node().text("description"),
        property.isSensitive(),
        property.node().span().line());
  }

  private Outline.Rule rule(WrittenRule rule, FormReader forms) {
    List<Check> checks = rule.checks();
    // A composite key is marked on several columns, and is shown at the first.
    List<Object> parent = Patch.parent(rule.path());
    List<Span> spans =
        rule.paths().stream()
            .filter(path -> Patch.parent(path).equals(parent))
            .map(this::span)
            .toList();
    int end = Arrays.binarySearch(lineEnds, spans.stream().mapToInt(Span::end).max().orElse(0));
    int line = spans.stream().mapToInt(Span::line).min().orElse(1);
    return new Outline.Rule(
        rule.id(),
        checks.stream().map(Check::name).collect(joining("; ")),
        rule.columns(),
        checks.stream().allMatch(check -> check.severity() == Severity.WARNING),
        checks.get(0).description().orElse(""),
        line,
        Math.max(line, end < 0 ? -end : end + 1),
        reading.form(rule, forms).stream().toList(),
        checks.stream()
            .map(check -> check.rule() instanceof Unevaluated standIn ? standIn.reason() : "")
            .filter(reason -> !reason.isEmpty())
            .findFirst()
            .orElse(""));
  }

  /** From a value's key, if it has one, to its end. */
  private Span span(List<Object> path) {
    Span start = reading.start(path).span();
    return new Span(start.line(), start.column(), start.start(), reading.node(path).span().end());
  }

  private static Stream<Outline.Relationship> relationships(WrittenRule rule) {
    List<Outline.Relationship> found = new ArrayList<>();
    for (Check check : rule.checks()) {
      Description call = check.rule().describe();
      if ((call.kind().equals("references") || call.kind().equals("declaredReferences"))
          && call.arguments().get(0) instanceof Description parent
          && parent.kind().equals("table")
          && call.arguments().get(1) instanceof List<?> key) {
        found.add(
            new Outline.Relationship(
                call.columns(),
                parent.arguments().get(0).toString(),
                key.stream().map(Object::toString).toList(),
                rule.id()));
      }
    }
    return found.stream();
  }
}
