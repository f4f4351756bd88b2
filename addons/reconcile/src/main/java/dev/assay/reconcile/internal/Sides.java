package dev.assay.reconcile.internal;

import static java.util.stream.Collectors.toSet;

import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.TableColumn;
import dev.assay.dialect.NativeHash;
import dev.assay.rule.Field;
import dev.assay.text.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The source and the target table. Matches their columns by name. */
public final class Sides {
  private final Side source;
  private final Side target;
  private final ColumnChoice choice;
  private final Map<String, String> renamed = new HashMap<>();

  Sides(Database sourceDatabase, Database targetDatabase, ReconciliationSpec spec) {
    this.source = new Side(true, sourceDatabase, spec.source());
    this.target = new Side(false, targetDatabase, spec.target());
    this.choice = spec.columns();
    choice
        .renamed()
        .forEach((from, to) -> renamed.put(source.column(from).name(), target.column(to).name()));
  }

  Side source() {
    return source;
  }

  Side target() {
    return target;
  }

  /** Whether every statement sees both sides as they were at one moment. */
  boolean inOneSnapshot() {
    return onOneConnection() && source.database().keepsSnapshot();
  }

  private boolean onOneConnection() {
    return source.database().equals(target.database());
  }

  /**
   * Reads both sides, at the same time if each has a transaction of its own. Any other may be bound
   * to this thread, or be on the other side's connection.
   */
  <T> Both<T> read(Supplier<T> ofSource, Supplier<T> ofTarget) {
    boolean independent =
        !onOneConnection()
            && source.database().ownsTransaction()
            && target.database().ownsTransaction();
    return independent
        ? Both.atOnce(ofSource, ofTarget)
        : new Both<>(ofSource.get(), ofTarget.get());
  }

  /** The databases' own hash, if both have the same and it gives the same numbers on both. */
  Optional<NativeHash> nativeHash() {
    Optional<NativeHash> offered = source.database().dialect().strategy().nativeHash();
    return offered
        .filter(hash -> offered.equals(target.database().dialect().strategy().nativeHash()))
        .filter(
            hash -> {
              Optional<Number> inSource = source.constant(hash.fingerprint());
              return inSource.isPresent() && inSource.equals(target.constant(hash.fingerprint()));
            });
  }

  ColumnPair pair(String sourceColumn) {
    Field from = source.column(sourceColumn);
    Field to = target.column(counterpart(from.name()));
    return new ColumnPair(from, to, source.isSensitive(from) || target.isSensitive(to));
  }

  /** The columns to compare. A column that only one side has is an error unless it is ignored. */
  List<ColumnPair> compared() {
    choice.ignored().forEach(this::requireOnEitherSide);
    Set<String> notInSource = ignoredIn(source);
    Set<String> notInTarget = ignoredIn(target);
    List<String> names =
        (choice.chosen().isEmpty()
                ? names(source)
                : choice.chosen().stream().map(name -> source.column(name).name()).distinct())
            .filter(name -> !notInSource.contains(name))
            .filter(name -> inTarget(name).filter(notInTarget::contains).isEmpty())
            .toList();
    requirePaired(source, names.stream().filter(name -> inTarget(name).isEmpty()));
    if (choice.chosen().isEmpty()) {
      Set<String> paired = names(source).flatMap(name -> inTarget(name).stream()).collect(toSet());
      requirePaired(
          target,
          names(target).filter(name -> !paired.contains(name) && !notInTarget.contains(name)));
    }
    if (names.isEmpty()) {
      throw new CheckException("every column is ignored, so there is nothing to compare");
    }
    return names.stream().map(this::pair).toList();
  }

  private String counterpart(String sourceColumn) {
    return renamed.getOrDefault(sourceColumn, sourceColumn);
  }

  private Optional<String> inTarget(String sourceColumn) {
    return target.table().findColumn(counterpart(sourceColumn)).map(TableColumn::name);
  }

  private Set<String> ignoredIn(Side side) {
    return choice.ignored().stream()
        .flatMap(name -> side.table().findColumn(name).stream())
        .map(TableColumn::name)
        .collect(toSet());
  }

  private void requireOnEitherSide(String name) {
    if (target.table().findColumn(name).isEmpty()) {
      source.table().column(name);
    }
  }

  private static Stream<String> names(Side side) {
    return side.table().columns().stream().map(TableColumn::name);
  }

  private static void requirePaired(Side side, Stream<String> unpaired) {
    List<String> names = unpaired.map(name -> '"' + name + '"').toList();
    if (!names.isEmpty()) {
      throw new CheckException(
          "only the %s has %s; use ignoring() or pairing()"
              .formatted(side.label(), Text.list(names)));
    }
  }
}
