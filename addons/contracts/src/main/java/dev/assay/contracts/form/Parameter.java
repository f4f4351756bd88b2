package dev.assay.contracts.form;

import java.util.List;

/**
 * One field of a form.
 *
 * @param hint an example
 * @param repeats whether a {@code CALL} takes several
 * @param choices all that a {@code CHOICE} takes, or that {@code TEXTS} takes if it is limited
 * @param role the kinds that a {@code CALL} takes. One that follows a {@code TABLE} is on that
 *     table
 */
public record Parameter(
    String label,
    String hint,
    Parameter.Type type,
    boolean optional,
    boolean repeats,
    List<String> choices,
    String role) {
  /** What a field holds. */
  public enum Type {
    VALUE,
    VALUES,
    /** One text, or one call of the kind {@code column}. */
    OPERAND,
    NUMBER,
    TEXT,
    TEXTS,
    /** A pattern or SQL. */
    CODE,
    DURATION,
    COLUMN,
    COLUMNS,
    CHOICE,
    TABLE,
    /** Columns of the table that an earlier parameter names. */
    PARENT_COLUMNS,
    /** Values, each followed by its weight. */
    WEIGHTS,
    CALL
  }
}
