package dev.assay.contracts.form;

import dev.assay.addon.Signature;
import dev.assay.contracts.internal.read.Kinds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Every kind of check that a contract can hold, as data from which forms are built. */
public final class Vocabulary {
  static final String CHECK = "check";
  static final String ROW = "row";

  /** A row rule on a nested value, which names no column. */
  static final String NESTED = "nested";

  /** A check on each of some columns, which names none. */
  static final String EACH = "each";

  private static final Map<String, Map<String, Signature>> BY_ROLE = byRole();
  private static final List<RuleKind> KINDS = entries();

  private Vocabulary() {}

  /** In the order in which to offer them: by group, and the commonest first. */
  public static List<RuleKind> kinds() {
    return KINDS;
  }

  static Optional<Signature> find(String role, String kind) {
    return Optional.ofNullable(BY_ROLE.getOrDefault(role, Map.of()).get(kind));
  }

  private static Map<String, Map<String, Signature>> byRole() {
    Map<String, List<Signature>> roles = new LinkedHashMap<>();
    roles.put(CHECK, Kinds.checks());
    roles.putAll(Kinds.parts());
    roles.put(NESTED, implied(roles.getOrDefault(ROW, List.of())));
    roles.put(EACH, implied(Kinds.checks()));
    Map<String, Map<String, Signature>> byRole = new LinkedHashMap<>();
    roles.forEach(
        (role, signatures) -> {
          Map<String, Signature> byKind = new LinkedHashMap<>();
          signatures.forEach(each -> byKind.put(each.kind(), each));
          byRole.put(role, byKind);
        });
    return Collections.unmodifiableMap(byRole);
  }

  /** The kinds that can be on one value that their place implies, without their columns. */
  private static List<Signature> implied(List<Signature> signatures) {
    List<Signature> implied = new ArrayList<>();
    for (Signature each : signatures) {
      boolean joins =
          each.options().contains("tolerance")
              && each.parameters().size() == 1
              && each.parameters().get(0).role().equals(ROW);
      if (joins
          || each.columns() == Signature.Arity.ONE
          || (each.columns() == Signature.Arity.MANY && each.group() != Signature.Group.MISSING)) {
        List<Signature.Parameter> parameters =
            each.parameters().stream()
                .map(
                    own ->
                        joins
                            ? new Signature.Parameter(
                                own.syntax(),
                                own.label(),
                                own.hint(),
                                own.optional(),
                                own.choices(),
                                NESTED)
                            : own)
                .toList();
        implied.add(
            new Signature(
                each.kind(),
                each.label(),
                each.group(),
                Signature.Arity.NONE,
                Set.of(),
                parameters,
                each.options(),
                each.offered()));
      }
    }
    return implied;
  }

  private static List<RuleKind> entries() {
    Map<Signature, Set<String>> roles = new LinkedHashMap<>();
    BY_ROLE.forEach(
        (role, byKind) ->
            byKind
                .values()
                .forEach(
                    each ->
                        roles
                            .computeIfAbsent(each, first -> new LinkedHashSet<>())
                            .add(role.equals(CHECK) && !each.offered() ? "existing" : role)));
    return roles.entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getKey().group()))
        .map(entry -> entry(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static RuleKind entry(Signature each, Set<String> roles) {
    return new RuleKind(
        each.kind(),
        each.label(),
        each.group().heading(),
        Collections.unmodifiableSet(roles),
        RuleKind.Arity.valueOf(each.columns().name()),
        Collections.unmodifiableSet(new TreeSet<>(each.families())),
        each.parameters().stream().map(Vocabulary::field).toList(),
        Collections.unmodifiableSet(new TreeSet<>(each.options())));
  }

  private static Parameter field(Signature.Parameter parameter) {
    Parameter.Type type =
        switch (parameter.syntax()) {
          case COUNT -> Parameter.Type.NUMBER;
          case DATES, CHOICES -> Parameter.Type.TEXTS;
          case PATTERN, SQL -> Parameter.Type.CODE;
          case OTHER_COLUMN -> Parameter.Type.COLUMN;
          case TYPE_NAME -> Parameter.Type.TEXT;
          case PARENT_CONDITIONS, NUMERIC_CALL, CALLS -> Parameter.Type.CALL;
          default -> Parameter.Type.valueOf(parameter.syntax().name());
        };
    boolean repeats =
        parameter.syntax() == Signature.Syntax.CALLS
            || parameter.syntax() == Signature.Syntax.PARENT_CONDITIONS;
    return new Parameter(
        parameter.label(),
        parameter.hint(),
        type,
        parameter.optional(),
        repeats,
        parameter.choices(),
        parameter.role());
  }
}
