package dev.assay.h2;

import dev.assay.sql.TableName;
import java.util.Locale;

/**
 * A table, view, synonym or function, as the catalog listed it at one moment.
 *
 * @param definition its code; empty for a table
 * @param lastWrite for a table, the database's count of changes when anyone last wrote to it; 0 if
 *     nobody has since the database was opened
 * @param rows for a table, with those that are not committed
 */
record H2Object(
    H2Object.Kind kind, String schema, String name, String definition, long lastWrite, long rows) {
  enum Kind {
    TABLE,
    VIEW,
    SYNONYM,
    FUNCTION
  }

  boolean isTable() {
    return kind == Kind.TABLE;
  }

  boolean isView() {
    return kind == Kind.VIEW;
  }

  TableName fullName() {
    return TableName.of(schema, name);
  }

  /** The words with which it can use other objects. */
  H2Identifiers words() {
    return kind == Kind.FUNCTION
        ? H2Identifiers.ofJava(definition)
        : H2Identifiers.ofSql(definition);
  }

  /** Such as {@code view PUBLIC.V}. */
  String label() {
    return kind.name().toLowerCase(Locale.ROOT) + " " + schema + "." + name;
  }
}
