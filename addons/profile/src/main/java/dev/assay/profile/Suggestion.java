package dev.assay.profile;

import dev.assay.Check;

/**
 * A check that passed on the table, and why it should go on passing.
 *
 * @param java the expression that makes the check
 * @param evidence what was counted or declared. For a bound it is the column's least or greatest
 *     value, if a profile shows that by default
 */
public record Suggestion(Check check, String java, String evidence) {}
