package dev.assay.pipeline.internal;

import static java.util.stream.Collectors.joining;

import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.history.session.StoredTable;
import dev.assay.history.session.WriteSession;
import dev.assay.rule.Field;
import dev.assay.sql.Comparison;
import dev.assay.sql.Constant;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import dev.assay.write.StoredColumn;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Staged columns, each with the column of another table that it goes into. */
record Mapping(Batch rows, List<Mapping.Route> routes) {

  record Route(StoredColumn from, StoredColumn to, ColumnType toType) {
    boolean converts() {
      return !from.hasTypeOf(to);
    }

    @Override
    public String toString() {
      return "\"%s\" from %s to %s"
          .formatted(
              to.name(), from.type().toLowerCase(Locale.ROOT), to.type().toLowerCase(Locale.ROOT));
    }
  }

  /** The staged columns that the table has too. */
  static Mapping of(Batch rows, StoredTable table) {
    return new Mapping(
        rows,
        rows.table().columns().stream()
            .flatMap(
                from ->
                    table
                        .find(from.name())
                        .map(to -> new Route(from, to, table.table().column(to.name()).type()))
                        .stream())
            .toList());
  }

  /** The staged name of a column of the other table. */
  String stagedName(String column) {
    return routes.stream()
        .filter(route -> route.to().name().equals(column))
        .findFirst()
        .orElseThrow()
        .from()
        .name();
  }

  boolean converts() {
    return routes.stream().anyMatch(Route::converts);
  }

  /** Leaves to the database each identity column in which nothing was staged. */
  Mapping withoutEmptyIdentities(List<String> key, WriteSession session) throws SQLException {
    List<Route> kept = new ArrayList<>();
    for (Route route : routes) {
      if (!route.to().isIdentity() || key.contains(route.to().name())) {
        kept.add(route);
        continue;
      }
      long given =
          session.count(
              rows.sql() + " WHERE " + session.name(route.from().name()) + " IS NOT NULL");
      if (given > 0 && given < rows.rows()) {
        throw new Rejection(
            "the identity \"%s\" is NULL in %s; stage it in every row, or in none"
                .formatted(route.to().name(), Text.count(rows.rows() - given, "row")));
      } else if (given > 0) {
        kept.add(route);
      }
    }
    return new Mapping(rows, kept);
  }

  /** The staged columns as a select list in the other table's types, under their staged names. */
  String converted(WriteSession session) {
    return routes.stream()
        .map(
            route -> {
              String name = session.name(route.from().name());
              return route.converts() ? cast(name, route.to()) + " AS " + name : name;
            })
        .collect(joining(", "));
  }

  /** Rejects the rows unless each value that is converted stays the same value. */
  void requireLossless(WriteSession session) throws SQLException {
    List<Route> converting = routes.stream().filter(Route::converts).toList();
    if (converting.isEmpty()) {
      return;
    }
    List<Long> changed;
    try {
      changed =
          session.counts(
              converting.stream().map(route -> changed(route, session)).toList(), rows.sql());
    } catch (SQLException failure) {
      if (!String.valueOf(failure.getSQLState()).matches("2[23]...|42846|42883")) {
        throw failure;
      }
      throw Rejection.afterFailedStatement(
          "cannot convert %s: %s"
              .formatted(
                  converting.stream().map(Route::toString).collect(joining(" or ")),
                  session.explain(failure)));
    }
    List<String> losses =
        IntStream.range(0, converting.size())
            .filter(i -> changed.get(i) > 0)
            .mapToObj(
                i -> converting.get(i) + " would change " + Text.count(changed.get(i), "value"))
            .toList();
    if (!losses.isEmpty()) {
      throw new Rejection("converting " + String.join(", and ", losses));
    }
  }

  private String changed(Route route, WriteSession session) {
    String name = session.name(route.from().name());
    Expr value = Expr.name(route.from().name());
    Expr back = new Expr.Fragment(cast(cast(name, route.to()), route.from()));
    ColumnType type = rows.table().table().column(route.from().name()).type();
    Expr same =
        type.has(ColumnType.Trait.NO_EQUALITY)
            ? SqlFunction.AS_TEXT.of(back).is(Comparison.EQUAL, SqlFunction.AS_TEXT.of(value))
            : back.is(Comparison.EQUAL, value);
    if (type.family() == TypeFamily.TEXT && !type.has(ColumnType.Trait.PADDED)) {
      // Redshift's equality overlooks trailing blanks.
      same = same.and(Expr.template("OCTET_LENGTH({0}) = OCTET_LENGTH({1})", back, value));
    }

    // The cast comes first, so that a value which does not convert at all fails here.
    return "COUNT(CASE WHEN %s THEN NULL WHEN %s THEN NULL ELSE 1 END)"
        .formatted(session.print(value.isNull().or(same)), session.print(respelt(route, back)));
  }

  /** Where the value stays the same, though it reads back in another spelling. */
  private Expr respelt(Route route, Expr back) {
    Field from = new Field(rows.table().table().column(route.from().name()), ZoneOffset.UTC);
    if (route.toType().name().equals("jsonb")) {
      // Keys may change their order, but a repeated one would be dropped.
      return lengthWithoutSpace(from.value()).is(Comparison.EQUAL, lengthWithoutSpace(back));
    }
    return from.family() == TypeFamily.TEXT
        ? ExactTexts.of(from, route.toType(), route.to().type())
        : Constant.FALSE;
  }

  private static Expr lengthWithoutSpace(Expr json) {
    return SqlFunction.CHARACTERS.of(
        SqlFunction.REPLACE_MATCHES.of(
            SqlFunction.AS_TEXT.of(json), Expr.literal("\\s"), Expr.literal("")));
  }

  private static String cast(String value, StoredColumn like) {
    return "CAST(" + value + " AS " + like.type() + ")" + like.collation();
  }
}
