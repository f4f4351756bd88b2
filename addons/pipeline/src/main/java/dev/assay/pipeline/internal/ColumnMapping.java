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
record ColumnMapping(TempTable rows, List<ColumnMapping.Pair> pairs) {

  record Pair(StoredColumn from, StoredColumn to, ColumnType toType) {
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
  static ColumnMapping of(TempTable rows, StoredTable table) {
    return new ColumnMapping(
        rows,
        rows.table().columns().stream()
            .flatMap(
                from ->
                    table
                        .find(from.name())
                        .map(to -> new Pair(from, to, table.table().column(to.name()).type()))
                        .stream())
            .toList());
  }

  /** The staged name of a column of the other table. */
  String stagedName(String column) {
    return pairs.stream()
        .filter(pair -> pair.to().name().equals(column))
        .findFirst()
        .orElseThrow()
        .from()
        .name();
  }

  boolean converts() {
    return pairs.stream().anyMatch(Pair::converts);
  }

  /** Leaves to the database each identity column in which nothing was staged. */
  ColumnMapping withoutEmptyIdentities(List<String> key, WriteSession session) throws SQLException {
    List<Pair> kept = new ArrayList<>();
    for (Pair pair : pairs) {
      if (!pair.to().isIdentity() || key.contains(pair.to().name())) {
        kept.add(pair);
        continue;
      }
      long given =
          session.count(rows.sql() + " WHERE " + session.name(pair.from().name()) + " IS NOT NULL");
      if (given > 0 && given < rows.rows()) {
        throw new Rejection(
            "the identity \"%s\" is NULL in %s; stage it in every row, or in none"
                .formatted(pair.to().name(), Text.count(rows.rows() - given, "row")));
      } else if (given > 0) {
        kept.add(pair);
      }
    }
    return new ColumnMapping(rows, kept);
  }

  /** The staged columns as a select list in the other table's types, under their staged names. */
  String converted(WriteSession session) {
    return pairs.stream()
        .map(
            pair -> {
              String name = session.name(pair.from().name());
              return pair.converts() ? cast(name, pair.to()) + " AS " + name : name;
            })
        .collect(joining(", "));
  }

  /** Rejects the rows unless each value that is converted stays the same value. */
  void requireLossless(WriteSession session) throws SQLException {
    List<Pair> converting = pairs.stream().filter(Pair::converts).toList();
    if (converting.isEmpty()) {
      return;
    }
    List<Long> changed;
    try {
      changed =
          session.counts(
              converting.stream().map(pair -> changed(pair, session)).toList(), rows.sql());
    } catch (SQLException failure) {
      if (!String.valueOf(failure.getSQLState()).matches("2[23]...|42846|42883")) {
        throw failure;
      }
      throw Rejection.afterFailedStatement(
          "cannot convert %s: %s"
              .formatted(
                  converting.stream().map(Pair::toString).collect(joining(" or ")),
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

  private String changed(Pair pair, WriteSession session) {
    String name = session.name(pair.from().name());
    Expr value = Expr.name(pair.from().name());
    Expr back = new Expr.Fragment(cast(cast(name, pair.to()), pair.from()));
    ColumnType type = rows.table().table().column(pair.from().name()).type();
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
        .formatted(session.print(value.isNull().or(same)), session.print(respelt(pair, back)));
  }

  /** Where the value stays the same, though it reads back in another spelling. */
  private Expr respelt(Pair pair, Expr back) {
    Field from = new Field(rows.table().table().column(pair.from().name()), ZoneOffset.UTC);
    if (pair.toType().name().equals("jsonb")) {
      // Keys may change their order, but a repeated one would be dropped.
      return lengthWithoutSpace(from.value()).is(Comparison.EQUAL, lengthWithoutSpace(back));
    }
    return from.family() == TypeFamily.TEXT
        ? LosslessTexts.of(from, pair.toType(), pair.to().type())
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
