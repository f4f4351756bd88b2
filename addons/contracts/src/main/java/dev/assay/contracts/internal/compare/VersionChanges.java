package dev.assay.contracts.internal.compare;

import static dev.assay.Expectations.tableExists;
import static java.util.stream.Collectors.joining;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.contracts.Change;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.read.Property;
import dev.assay.contracts.internal.read.SchemaObject;
import dev.assay.rule.Description;
import dev.assay.rule.Rule;
import dev.assay.sql.Source;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Lists what a later version of a contract changes. */
public final class VersionChanges {
  private final List<Change> changes = new ArrayList<>();

  private VersionChanges() {}

  public static List<Change> between(ParsedContract older, ParsedContract newer) {
    VersionChanges found = new VersionChanges();
    List<ParsedContract.Part> added = new ArrayList<>(newer.parts());
    for (ParsedContract.Part part : older.parts()) {
      take(
              added,
              part,
              List.of(
                  each -> each.object().id(),
                  each -> Optional.of(each.object().name()),
                  each -> Optional.of(each.suite().source())))
          .ifPresentOrElse(
              successor -> found.table(part, successor),
              () ->
                  found.add(
                      Change.Impact.BREAKS_CONSUMERS,
                      part.object().name(),
                      "the table is removed"));
    }
    added.forEach(
        part ->
            found.add(Change.Impact.BINDS_PRODUCERS, part.object().name(), "the table is added"));
    return List.copyOf(found.changes);
  }

  private void table(ParsedContract.Part older, ParsedContract.Part newer) {
    String name = older.object().name();
    if (!older.suite().source().equals(newer.suite().source())) {
      add(
          Change.Impact.BREAKS_CONSUMERS,
          name,
          "the table moves from " + place(older) + " to " + place(newer));
    }
    List<Description> before = scope(older);
    List<Description> after = scope(newer);
    if (!Set.copyOf(before).equals(Set.copyOf(after))) {
      boolean wider = before.containsAll(after);
      add(
          wider ? Change.Impact.BINDS_PRODUCERS : Change.Impact.BREAKS_CONSUMERS,
          name,
          "the checks apply to " + (wider ? "more" : "other") + " rows");
    }
    if (!zones(older).equals(zones(newer))) {
      add(
          Change.Impact.BREAKS_CONSUMERS,
          name,
          "the time zone changes from " + zones(older) + " to " + zones(newer));
    }
    Set<String> reported = columns(older.object(), newer.object());
    new RuleChanges(name, rules(older, reported), rules(newer, Set.of())).addTo(changes);
  }

  /** Returns the columns that are gone, whose rules need no further word. */
  private Set<String> columns(SchemaObject older, SchemaObject newer) {
    Set<String> gone = new HashSet<>();
    List<Property> added = new ArrayList<>(newer.properties());
    for (Property property : older.properties()) {
      String subject = older.name() + "." + property.column();
      Optional<Property> successor =
          take(
              added,
              property,
              List.of(
                  each -> Optional.of(each.column()),
                  Property::id,
                  each -> Optional.of(each.name())));
      if (!successor.map(Property::column).equals(Optional.of(property.column()))) {
        gone.add(property.column());
        add(
            Change.Impact.BREAKS_CONSUMERS,
            subject,
            successor
                .map(each -> "the column is renamed to " + each.column())
                .orElse("the column is removed"));
      }
      successor.ifPresent(each -> column(subject, property, each));
    }
    added.forEach(
        property ->
            add(
                Change.Impact.BINDS_PRODUCERS,
                older.name() + "." + property.column(),
                "the column is added"));
    return gone;
  }

  private void column(String subject, Property older, Property newer) {
    boolean kept = holdsAllOf(older.type(), newer.type());
    if (!kept || !holdsAllOf(newer.type(), older.type())) {
      add(
          kept ? Change.Impact.BINDS_PRODUCERS : Change.Impact.BREAKS_CONSUMERS,
          subject,
          "the type changes from " + older.type().words() + " to " + newer.type().words());
    } else if (older.type().logical().isPresent()
        && newer.type().logical().isPresent()
        && !holdsAllOf(older.type().logical().get(), newer.type().logical().get())) {
      add(
          Change.Impact.BREAKS_CONSUMERS,
          subject,
          "the logical type changes from "
              + older.type().logical().get()
              + " to "
              + newer.type().logical().get());
    }
    if (older.isSensitive() != newer.isSensitive()) {
      add(
          Change.Impact.COMPATIBLE,
          subject,
          newer.isSensitive()
              ? "the column is now sensitive"
              : "the column is no longer sensitive");
    }
  }

  private static boolean holdsAllOf(DeclaredType wide, DeclaredType narrow) {
    if (wide.physical().isPresent()) {
      return narrow.physical().filter(wide.physical().get()::holdsAllOf).isPresent();
    } else if (wide.logical().isEmpty()) {
      return true;
    }
    LogicalType logical = wide.logical().get();
    return narrow
        .physical()
        .map(physical -> logical.includes(physical.asColumnType()))
        .or(() -> narrow.logical().map(other -> holdsAllOf(logical, other)))
        .orElse(false);
  }

  private static boolean holdsAllOf(LogicalType wide, LogicalType narrow) {
    return wide == narrow
        || (wide == LogicalType.NUMBER && narrow == LogicalType.INTEGER)
        || (wide == LogicalType.DATE_OR_TIMESTAMP
            && (narrow == LogicalType.DATE || narrow == LogicalType.TIMESTAMP));
  }

  /** The checks but for those that say a listed column exists and has its type. */
  private static List<Check> rules(ParsedContract.Part part, Set<String> gone) {
    Set<Check> ofColumns = new HashSet<>(tableExists().checks());
    for (Property property : part.object().properties()) {
      ofColumns.add(Expectations.check(property.type()));
      ofColumns.addAll(Expectations.column(property.column()).exists().checks());
    }
    return part.checks().stream()
        .filter(
            check ->
                !ofColumns.contains(check)
                    && Collections.disjoint(gone, check.rule().describe().columns()))
        .toList();
  }

  /** Removes and returns the candidate that first shares one of these keys. */
  private static <T> Optional<T> take(
      List<T> candidates, T wanted, List<Function<T, Optional<?>>> keys) {
    for (Function<T, Optional<?>> key : keys) {
      Optional<?> value = key.apply(wanted);
      for (int i = 0; value.isPresent() && i < candidates.size(); i++) {
        if (key.apply(candidates.get(i)).equals(value)) {
          return Optional.of(candidates.remove(i));
        }
      }
    }
    return Optional.empty();
  }

  private static String place(ParsedContract.Part part) {
    return part.suite().source() instanceof Source.Named table
        ? table.name().toString()
        : "a query";
  }

  private static List<Description> scope(ParsedContract.Part part) {
    return part.suite().scope().stream().map(Rule::describe).toList();
  }

  private static String zones(ParsedContract.Part part) {
    return part.suites().stream()
        .map(suite -> suite.zone().equals(ZoneOffset.UTC) ? "UTC" : suite.zone().getId())
        .sorted()
        .collect(joining(", "));
  }

  private void add(Change.Impact impact, String subject, String description) {
    changes.add(new Change(impact, subject, description));
  }
}
