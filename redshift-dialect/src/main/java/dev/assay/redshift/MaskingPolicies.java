package dev.assay.redshift;

import dev.assay.dialect.Snapshot.Undo;
import dev.assay.dialect.Statements;
import dev.assay.sql.Select;
import java.sql.SQLException;
import java.util.Set;

/**
 * Refuses queries that may see dynamically masked values, since a mask can make a bad value look
 * good.
 */
interface MaskingPolicies {
  /** Throws if the query, which has just been explained, may see a masked value. */
  void requireNoneIn(Select.Printed query, Statements statements) throws SQLException;

  static MaskingPolicies of(Statements statements) throws SQLException {
    if (LocalRelation.inCatalog("svv_attached_masking_policy", statements).isEmpty()) {
      return (query, unused) -> {};
    }
    return mayListPolicies(statements) && LocalRelation.mayRead("pg_locks", statements)
        ? AttachedMasks.read(statements)
        : MaskingPolicies::probe;
  }

  /** To anyone else the views of the policies look empty. */
  private static boolean mayListPolicies(Statements statements) throws SQLException {
    String superuser = "SELECT usesuper FROM pg_catalog.pg_user WHERE usename = current_user";
    String roles = "SELECT role_name FROM svv_user_grants WHERE user_name = current_user";
    return statements.list(superuser, row -> row.getBoolean(1)).contains(true)
        || (LocalRelation.mayRead("svv_user_grants", statements)
            && statements.list(roles, row -> row.getString(1).strip()).contains("sys:secadmin"));
  }

  /**
   * Redshift refuses a relation that has a policy while this setting is not at its default. Either
   * this plan or the query itself is made under such a value, and {@link RedshiftErrors} words the
   * refusal.
   */
  private static void probe(Select.Printed query, Statements statements) throws SQLException {
    String setting = "enable_case_sensitive_super_attribute";
    boolean on = Set.of("on", "true").contains(Settings.show(setting, statements));
    Undo change = Settings.change(setting, on ? "off" : "on", statements);
    QueryPlan.of(query.sql(), statements);
    change.run();
  }
}
