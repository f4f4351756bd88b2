package dev.assay.internal;

import dev.assay.sql.Lexicon;
import dev.assay.sql.Lexicon.Feature;
import dev.assay.text.Text;
import dev.assay.util.Arguments;
import java.util.ArrayList;
import java.util.List;

/** Checks SQL that a user wrote, before its database is known. */
public final class UserSql {
  private static final List<Lexicon> LEXICONS =
      List.of(
          Lexicon.of(Feature.ESCAPE_STRINGS, Feature.TAGGED_DOLLAR_QUOTES),
          Lexicon.of(Feature.BACKSLASH_ESCAPES),
          Lexicon.of(Feature.SLASH_COMMENTS, Feature.BACKTICKS));

  private UserSql() {}

  /** Refuses SQL that no database could take; the run holds it to its own database's rules. */
  public static String fragment(String fragment) {
    Arguments.text(fragment, "SQL");
    List<IllegalArgumentException> refusals = new ArrayList<>();
    for (Lexicon lexicon : LEXICONS) {
      try {
        lexicon.names(fragment);
        return fragment;
      } catch (IllegalArgumentException refusal) {
        refusals.add(refusal);
      }
    }
    throw new IllegalArgumentException(refusals.get(0).getMessage() + ": " + Text.cut(fragment));
  }

  /** As {@link #fragment}, less the semicolon that often ends a pasted query. */
  public static String query(String query) {
    String trimmed = Arguments.text(query, "SQL").stripTrailing();
    return fragment(trimmed.endsWith(";") ? trimmed.substring(0, trimmed.length() - 1) : query);
  }
}
