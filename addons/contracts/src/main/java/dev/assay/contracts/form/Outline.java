package dev.assay.contracts.form;

import java.util.List;

/** All that can be read of a contract, whatever its mistakes. Lines count from 1. */
public record Outline(
    String name, String version, List<Outline.Problem> problems, List<Outline.Table> tables) {
  /** A mistake or a warning. */
  public record Problem(int line, int column, String message, boolean isMistake) {}

  /**
   * One table.
   *
   * @param table the name of its suite
   */
  public record Table(
      String name,
      String table,
      int line,
      List<Column> columns,
      List<Rule> rules,
      List<Relationship> relationships) {}

  /** A listed column, by its physical name. */
  public record Column(String name, String type, String description, boolean sensitive, int line) {}

  /**
   * One rule, however it is written.
   *
   * @param id its place, which holds for this text only
   * @param text the name of its check
   * @param form one, or none if only YAML can say it
   * @param problem why it cannot run; empty if it can
   */
  public record Rule(
      String id,
      String text,
      List<String> columns,
      boolean warning,
      String description,
      int line,
      int endLine,
      List<RuleForm> form,
      String problem) {}

  /** A rule that refers to another table, by the name that its suite would have. */
  public record Relationship(
      List<String> columns, String parent, List<String> parentColumns, String ruleId) {}
}
