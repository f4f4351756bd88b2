package dev.assay.contracts.internal.rules;

import dev.assay.addon.SqlName;
import dev.assay.sql.Lexicon;
import dev.assay.sql.TableName;
import dev.assay.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the table names in a contract's SQL, when its tables have been given another schema. */
public final class TableMover {
  /** A contract is read before its database is known. */
  static final Lexicon LEXICON = Lexicon.of(Lexicon.Feature.TAGGED_DOLLAR_QUOTES);

  /** The schema that stands before a table's placeholder. */
  private static final Pattern QUALIFIER =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_$\"])(?:[\\p{L}_][\\p{L}\\p{N}_$]*+|\"[^\".{]++\")"
              + "(?=\\.\"?\\$?\\{\\s*+(?:object|table|model)\\s*+})");

  private TableMover() {}

  public static String move(String sql, Function<TableName, Optional<TableName>> moved) {
    return SqlName.replace(
        sql,
        LEXICON,
        name -> {
          List<String> parts = name.parts().stream().map(Token::name).toList();
          return name.isTable() && parts.stream().noneMatch(part -> part.contains("{"))
              ? moved.apply(new TableName(parts)).map(to -> spell(to, name.last()))
              : Optional.empty();
        });
  }

  /** Makes {@code {schema}.{object}} of {@code sales.{object}}, if the table has left sales. */
  public static String moveQualifiers(String sql, Predicate<String> isLeft) {
    return QUALIFIER
        .matcher(sql)
        .replaceAll(
            schema ->
                isLeft.test(schema.group().replace("\"", ""))
                    ? "{schema}"
                    : Matcher.quoteReplacement(schema.group()));
  }

  static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The author's spelling of the table stays, since only the database knows how it folds case. */
  private static String spell(TableName table, Token written) {
    List<String> parts = new ArrayList<>();
    table
        .parts()
        .forEach(part -> parts.add(part.matches("[a-z_][a-z0-9_]*") ? part : quoted(part)));
    if (written.name().equalsIgnoreCase(table.table())) {
      parts.set(parts.size() - 1, written.text());
    }
    return String.join(".", parts);
  }
}
