package dev.assay.contracts.form;

import dev.assay.catalog.TypeFamily;
import java.util.List;
import java.util.Set;

/**
 * One kind of call, as a form offers it.
 *
 * @param kind as in a custom rule. One name may have several entries with different roles
 * @param label plain words that follow the column's name, or stand alone
 * @param roles where it may stand: {@code check} as a rule of its own, {@code existing} likewise
 *     but not offered for new rules, or else the role that a {@link Parameter} names
 * @param families of the column; empty for any
 * @param options which of {@code tolerance}, {@code condition} and {@code segments} it takes as a
 *     check
 */
public record RuleKind(
    String kind,
    String label,
    String group,
    Set<String> roles,
    RuleKind.Arity columns,
    Set<TypeFamily> families,
    List<Parameter> parameters,
    Set<String> options) {
  /** How many of the table's columns it names. {@code OPTIONAL} is zero or more. */
  public enum Arity {
    NONE,
    ONE,
    MANY,
    OPTIONAL
  }
}
