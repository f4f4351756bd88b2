package dev.assay.internal.run;

import dev.assay.addon.TableFinder;
import dev.assay.catalog.CheckException;
import dev.assay.catalog.Table;
import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TableDefinition;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Statements;
import dev.assay.internal.plan.ScopedRows;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Resolves each source once a snapshot, to a table or to the reason why there is none. */
final class TableCache {
  private final Map<Source, Table> found = new HashMap<>();
  private final Map<Source, CheckException> refused = new HashMap<>();
  private final Map<TableName, TableDefinition> definitions = new HashMap<>();
  private Function<Source, Table> resolver;
  private Function<TableName, TableDefinition> definitionReader;

  TableCache(Session session) {
    this.resolver = source -> resolve(source, session);
    this.definitionReader =
        name ->
            session.send(
                List.of(TableDefinition.class, name),
                statements -> session.dialect().catalog().definition(name, statements));
  }

  Table get(Source source) {
    CheckException refusal = refused.get(source);
    if (refusal != null) {
      throw refusal;
    }
    try {
      return found.computeIfAbsent(source, resolver);
    } catch (CheckException unresolved) {
      refused.put(source, unresolved);
      throw unresolved;
    }
  }

  TableDefinition definition(TableName table) {
    return definitions.computeIfAbsent(table, definitionReader);
  }

  void forget() {
    definitions.clear();
    found.clear();
    refused.clear();
  }

  /** A result can reach this object, and must not keep the connection in memory. */
  void close() {
    forget();
    resolver =
        source -> {
          throw new IllegalStateException(Session.OVER);
        };
    definitionReader =
        name -> {
          throw new IllegalStateException(Session.OVER);
        };
  }

  private static Table described(Source source, Dialect dialect, Statements statements)
      throws SQLException {
    List<TableColumn> columns = dialect.catalog().describe(source, dialect.syntax(), statements);
    return new Table(dialect.catalog().withColumnNames(source, columns), columns);
  }

  private Table resolve(Source source, Session session) {
    Dialect dialect = session.dialect();
    if (source instanceof Source.Query query) {
      ScopedRows.namesIn(query.sql(), dialect);
    }
    return session.send(
        source,
        statements -> {
          Table table =
              source instanceof Source.Named named
                  ? new TableFinder(dialect.catalog(), statements).resolve(named.name())
                  : described(source, dialect, statements);
          session.snapshot().admit(table);
          return table;
        });
  }
}
