package dev.assay.h2;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The catalog's tables, views, synonyms and functions at one moment, apart from the session's
 * temporary tables.
 */
final class H2Objects {
  /** The information schema's own tables change with every row and definition. */
  private static final String CHANGES =
      """
      SELECT MAX(LAST_MODIFICATION) FROM INFORMATION_SCHEMA.TABLES
      WHERE TABLE_NAME = ?""";

  private static final String OBJECTS =
      """
      SELECT 'TABLE', TABLE_SCHEMA, TABLE_NAME, '', LAST_MODIFICATION, ROW_COUNT_ESTIMATE
      FROM INFORMATION_SCHEMA.TABLES
      WHERE TABLE_TYPE NOT IN ('VIEW', 'LOCAL TEMPORARY')
        AND UPPER(TABLE_SCHEMA) NOT IN ('INFORMATION_SCHEMA', 'PG_CATALOG')
      UNION ALL
      SELECT 'VIEW', TABLE_SCHEMA, TABLE_NAME, VIEW_DEFINITION, 0, 0
      FROM INFORMATION_SCHEMA.VIEWS WHERE VIEW_DEFINITION IS NOT NULL
      UNION ALL
      SELECT 'SYNONYM', SYNONYM_SCHEMA, SYNONYM_NAME,
        QUOTE_IDENT(SYNONYM_FOR_SCHEMA) || '.' || QUOTE_IDENT(SYNONYM_FOR), 0, 0
      FROM INFORMATION_SCHEMA.SYNONYMS
      UNION ALL
      SELECT 'FUNCTION', ROUTINE_SCHEMA, ROUTINE_NAME, ROUTINE_DEFINITION, 0, 0
      FROM INFORMATION_SCHEMA.ROUTINES WHERE ROUTINE_DEFINITION IS NOT NULL""";

  private static final String SCHEMAS = "SELECT SCHEMA_NAME FROM INFORMATION_SCHEMA.SCHEMATA";

  private final long changes;
  private final List<H2Object> all;
  private final Map<String, List<H2Object>> byName;
  private final Set<String> schemas;

  H2Objects(Statements statements) throws SQLException {
    changes = changes(statements);
    all =
        statements.list(
            OBJECTS,
            row ->
                new H2Object(
                    H2Object.Kind.valueOf(row.getString(1)),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getLong(5),
                    row.getLong(6)));
    byName = all.stream().collect(groupingBy(object -> H2Identifiers.folded(object.name())));
    schemas =
        statements.list(SCHEMAS, row -> H2Identifiers.folded(row.getString(1))).stream()
            .collect(toSet());
  }

  /** The objects as they are now, which is this if nothing has changed. */
  H2Objects now(Statements statements) throws SQLException {
    return changes(statements) == changes ? this : new H2Objects(statements);
  }

  /** Tables that nobody has written to since the database was opened could swap names unseen. */
  boolean hasTwin(H2Object table) {
    return table.lastWrite() == 0
        && table.rows() > 0
        && all.stream()
            .anyMatch(
                other ->
                    other.lastWrite() == 0 && other.rows() == table.rows() && !other.equals(table));
  }

  boolean isOfSameMoment(H2Objects other) {
    return changes == other.changes;
  }

  /** What has the kind and the name of an object of another moment. */
  Optional<H2Object> inPlaceOf(H2Object other) {
    return called(H2Identifiers.folded(other.name())).stream()
        .filter(object -> object.label().equals(other.label()))
        .findFirst();
  }

  /** What these words may name. A name that another schema's qualifies is another object's. */
  List<H2Object> namedBy(H2Identifiers words) {
    return named(words, false);
  }

  /** What SQL that H2 itself printed names: there, each name follows its schema's. */
  List<H2Object> namedInFullBy(H2Identifiers words) {
    return named(words, true);
  }

  /** These objects, and all that they use in turn. */
  Set<H2Object> reachedFrom(List<H2Object> objects) {
    Set<H2Object> reached = new LinkedHashSet<>();
    for (Deque<H2Object> due = new ArrayDeque<>(objects); !due.isEmpty(); ) {
      H2Object next = due.remove();
      if (reached.add(next)) {
        due.addAll(named(next.words(), next.kind() != H2Object.Kind.FUNCTION));
      }
    }
    return reached;
  }

  private List<H2Object> named(H2Identifiers words, boolean inFull) {
    List<H2Object> named = new ArrayList<>();
    List<String> said = words.all();
    for (int at = 0; at < said.size(); at++) {
      String qualifier =
          at >= 2 && said.get(at - 1).equals(H2Identifiers.DOT) ? said.get(at - 2) : "";
      for (H2Object object : called(said.get(at))) {
        if (qualifier.equals(H2Identifiers.folded(object.schema()))
            || !(inFull || schemas.contains(qualifier))) {
          named.add(object);
        }
      }
    }
    return named;
  }

  private List<H2Object> called(String word) {
    return byName.getOrDefault(word, List.of());
  }

  private static long changes(Statements statements) throws SQLException {
    boolean lowerCase = statements.connection().getMetaData().storesLowerCaseIdentifiers();
    return statements.list(CHANGES, row -> row.getLong(1), lowerCase ? "tables" : "TABLES").get(0);
  }
}
