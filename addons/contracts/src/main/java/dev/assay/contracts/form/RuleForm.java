package dev.assay.contracts.form;

import java.util.List;

/**
 * One rule as a form holds it. What is absent is empty.
 *
 * @param tolerating a number of rows, or a percentage such as {@code 0.5%}
 * @param warningAbove likewise
 */
public record RuleForm(
    Call call,
    List<Call> when,
    List<String> per,
    List<String> perDay,
    String tolerating,
    String warningAbove,
    boolean warning,
    String name,
    String description) {
  public RuleForm {
    when = List.copyOf(when);
    per = List.copyOf(per);
    perDay = List.copyOf(perDay);
  }
}
