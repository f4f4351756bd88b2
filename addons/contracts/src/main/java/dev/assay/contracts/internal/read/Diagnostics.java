package dev.assay.contracts.internal.read;

import static java.util.stream.Collectors.toCollection;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.Severity;
import dev.assay.Suite;
import dev.assay.addon.Unevaluated;
import dev.assay.contracts.Lint;
import dev.assay.contracts.Remark;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.rule.Description;
import dev.assay.rule.Rule;
import java.time.DateTimeException;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Collects a contract's mistakes and warnings, so that one reading reports them all. A mistake
 * refuses the file, unless it is made inside {@link #contain} or {@link #leniently}.
 */
public final class Diagnostics {
  private static final String NOT_EVALUATED = "not evaluated: ";

  private final String source;
  private Set<Remark> mistakes = new LinkedHashSet<>();
  private final Set<Remark> warnings = new LinkedHashSet<>();

  private final Set<Remark> contained = new LinkedHashSet<>();
  private final Set<Remark> doubts = new LinkedHashSet<>();

  /** The warnings that keep the whole contract from running. */
  private final Set<Remark> barriers = new LinkedHashSet<>();

  /** The warnings that are mistakes to {@link #lint}. */
  private final Set<Remark> slips = new LinkedHashSet<>();

  /** The rules that cannot pass. Equal rules may differ in their place and severity. */
  private final IdentityHashMap<Rule, List<Remark>> hopeless = new IdentityHashMap<>();

  private final Origins origins = new Origins();

  public Diagnostics(String source) {
    this.source = source;
  }

  public Origins origins() {
    return origins;
  }

  String source() {
    return source;
  }

  void mistake(Node node, String message) {
    mistakes.add(at(node, message));
  }

  @CanIgnoreReturnValue
  Remark warning(Node node, String message) {
    Remark warning = at(node, message);
    warnings.add(warning);
    return warning;
  }

  Remark obstacle(Node node, String message) {
    Remark warning = warning(node, message);
    barriers.add(warning);
    return warning;
  }

  /** Runs a reader, and records what it throws as a mistake: at this node, unless it names one. */
  <T> Optional<T> attempt(Node node, Supplier<T> reader) {
    try {
      return Optional.of(reader.get());
    } catch (ReadException e) {
      mistake(e.node(), String.valueOf(e.getMessage()));
    } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
      mistake(node, String.valueOf(e.getMessage()));
    }
    return Optional.empty();
  }

  <T> List<T> attemptEach(List<Node> nodes, Function<Node, T> reader) {
    return nodes.stream()
        .flatMap(node -> attempt(node, () -> reader.apply(node)).stream())
        .toList();
  }

  /**
   * Reads one rule. If it has mistakes, it becomes one check that reports them, and the file
   * stands.
   *
   * @param isOwnFormat whether any mistake is the author's, and not perhaps a limit of Assay's
   */
  List<Check> contain(
      Node node,
      List<String> columns,
      String words,
      boolean isOwnFormat,
      Supplier<List<Check>> reader) {
    Set<Remark> found = new LinkedHashSet<>();
    Optional<List<Check>> checks = apart(node, reader, found);
    if (found.isEmpty()) {
      return checks.orElseThrow();
    }
    contained.addAll(found);
    List<Remark> remarks =
        inOrder(found).stream().map(each -> prefixed(NOT_EVALUATED, each)).toList();
    remarks.stream()
        .filter(each -> isOwnFormat || WordMatcher.suggestsAWord(each.message()))
        .forEach(slips::add);
    return List.of(standIn(node, columns, words, inOrder(found).get(0).message(), remarks));
  }

  List<Check> contain(Node node, List<String> columns, String words, Supplier<List<Check>> reader) {
    return contain(node, columns, words, false, reader);
  }

  /** Reads something that makes no check, so that a mistake in it is only a warning. */
  <T> Optional<T> leniently(Node node, Supplier<Optional<T>> reader) {
    Set<Remark> found = new LinkedHashSet<>();
    Optional<T> value = apart(node, reader, found).flatMap(read -> read);
    found.forEach(each -> warnings.add(prefixed("ignored: ", each)));
    return value;
  }

  private <T> Optional<T> apart(Node node, Supplier<T> reader, Set<Remark> found) {
    Set<Remark> outer = mistakes;
    mistakes = found;
    try {
      return attempt(node, reader);
    } finally {
      mistakes = outer;
    }
  }

  /** A check that reports why it was not run. */
  Check unevaluated(Node node, List<String> columns, String words, String reason) {
    return standIn(node, columns, words, reason, List.of(at(node, NOT_EVALUATED + reason)));
  }

  private Check standIn(
      Node node, List<String> columns, String words, String reason, List<Remark> remarks) {
    Description description =
        Description.of(
            "unevaluated", columns, WordMatcher.abbreviate(words), String.valueOf(node.data()));
    Check check = Expectations.check(new Unevaluated(description, reason));
    warnings.addAll(remarks);
    hopeless.put(check.rule(), remarks);
    return check;
  }

  /** Notes a check that runs, and fails on any data. */
  void cannotPass(Check check, Node node, String why) {
    Remark remark = at(node, why);
    doubts.add(remark);
    hopeless.put(check.rule(), List.of(remark));
  }

  /** Notes something that runs as it is written, for {@link #lint} alone. */
  void doubt(Node node, String message) {
    doubts.add(at(node, message));
  }

  public Lint lint(List<Suite> suites) {
    Set<Remark> obstacles =
        suites.stream()
            .flatMap(suite -> suite.checks().stream())
            .filter(check -> check.severity() == Severity.BLOCKING)
            .flatMap(check -> hopeless.getOrDefault(check.rule(), List.of()).stream())
            .filter(remark -> !slips.contains(remark))
            .collect(toCollection(LinkedHashSet::new));
    obstacles.addAll(barriers);
    Set<Remark> others = new LinkedHashSet<>(warnings);
    others.addAll(doubts);
    others.removeAll(slips);
    others.removeAll(obstacles);
    return new Lint(inOrder(slips), inOrder(obstacles), inOrder(others));
  }

  /**
   * Why the file is refused, if it is, and then also the mistakes that alone would not refuse it.
   */
  public List<Remark> mistakes() {
    Set<Remark> all = new LinkedHashSet<>(mistakes);
    if (!all.isEmpty()) {
      all.addAll(contained);
    }
    return inOrder(all);
  }

  private static Remark prefixed(String prefix, Remark remark) {
    return new Remark(remark.source(), remark.line(), remark.column(), prefix + remark.message());
  }

  public List<Remark> warnings() {
    return inOrder(warnings);
  }

  Remark at(Node node, String message) {
    return new Remark(source, node.span().line(), node.span().column(), message);
  }

  private static List<Remark> inOrder(Set<Remark> diagnostics) {
    return diagnostics.stream()
        .sorted(Comparator.comparingInt(Remark::line).thenComparingInt(Remark::column))
        .toList();
  }
}
