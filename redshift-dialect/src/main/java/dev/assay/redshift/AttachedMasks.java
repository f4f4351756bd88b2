package dev.assay.redshift;

import static dev.assay.redshift.RedshiftSyntax.SYNTAX;

import dev.assay.catalog.CheckException;
import dev.assay.dialect.Statements;
import dev.assay.sql.Select;
import dev.assay.sql.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** The masking policies of the database, for a user who may list them. */
record AttachedMasks(List<AttachedMasks.Mask> masks) implements MaskingPolicies {
  private static final String ATTACHED =
      """
      SELECT a.schema_name, a.table_name, a.policy_name, a.input_columns, a.output_columns,
        p.policy_expression
      FROM svv_attached_masking_policy a
      JOIN svv_masking_policy p ON p.policy_name = a.policy_name""";

  private static final Pattern JSON_STRING = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"");

  /** A policy that returns its input, which is how a user is exempted from those below it. */
  private static final Pattern UNCHANGED =
      Pattern.compile("\\[\\{\"expr\":\"\\\\\"masked_table\\\\\"\\.\\\\\"\\w+\\\\\"\",[^{]*");

  /** A policy that changes a column's values for someone. */
  record Mask(TableName relation, String column, String policy) {
    /** Redshift weighs the priorities of the user's policies and of the user's roles' policies. */
    boolean appliesToUser(Statements statements) throws SQLException {
      String user = statements.list("SELECT current_user", row -> row.getString(1).strip()).get(0);
      return statements
          .list(
              "SELECT mask_get_policy_for_user_on_column(?, ?, ?, ?)",
              row -> policy.equals(row.getString(1)),
              relation.schema().orElseThrow(),
              relation.table(),
              column,
              user)
          .get(0);
    }
  }

  static AttachedMasks read(Statements statements) throws SQLException {
    return new AttachedMasks(
        statements.list(ATTACHED, AttachedMasks::masks).stream()
            .flatMap(List::stream)
            .distinct()
            .toList());
  }

  @Override
  public void requireNoneIn(Select.Printed query, Statements statements) throws SQLException {
    List<LocalRelation> locked = masks.isEmpty() ? List.of() : LocalRelation.locked(statements);
    for (Mask mask : masks) {
      if (mayRead(query, mask, locked) && mask.appliesToUser(statements)) {
        throw new CheckException(
            "column \"%s\" of %s is masked for this user by the policy %s; exempt the user, or accept masked values with withVisibleRowsOnly()"
                .formatted(mask.column(), mask.relation(), mask.policy()));
      }
    }
  }

  /** A view or the caller's query can read the column under any name, but must lock its table. */
  private static boolean mayRead(Select.Printed query, Mask mask, List<LocalRelation> locked) {
    boolean readsOthers =
        query.holdsCallersQuery()
            || locked.stream()
                .filter(relation -> !relation.isTable() && !relation.name().equals(mask.relation()))
                .anyMatch(view -> query.scans().contains(view.name()));
    return readsOthers
        ? locked.stream().anyMatch(relation -> relation.name().equals(mask.relation()))
        : query.scans().contains(mask.relation())
            && SYNTAX.lexicon().names(query.sql()).stream()
                .anyMatch(mask.column()::equalsIgnoreCase);
  }

  private static List<Mask> masks(ResultSet row) throws SQLException {
    TableName relation = TableName.of(row.getString(1), row.getString(2));
    String policy = row.getString(3);
    String outputs = row.getString(5);
    if (outputs.equals(row.getString(4)) && UNCHANGED.matcher(row.getString(6)).matches()) {
      return List.of();
    }
    return JSON_STRING
        .matcher(outputs)
        .results()
        .map(column -> new Mask(relation, column.group(1).replaceAll("\\\\(.)", "$1"), policy))
        .toList();
  }
}
