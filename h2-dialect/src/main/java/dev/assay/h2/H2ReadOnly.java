package dev.assay.h2;

import dev.assay.dialect.Problem;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Refuses SQL that writes, or uses a view, synonym or function that does. H2 has no read-only
 * transactions.
 */
final class H2ReadOnly {
  private H2ReadOnly() {}

  /** Throws if the SQL would write. A built-in name gets this far only in Unicode escapes. */
  static void refuse(String sql, H2Identifiers words, H2Objects objects) throws SQLException {
    Optional<String> fault =
        words
            .writingPhrase()
            .filter(phrase -> sql.contains("&\""))
            .map(phrase -> "the SQL would write with " + phrase)
            .or(
                () ->
                    objects.namedBy(words).stream()
                        .distinct()
                        .flatMap(object -> fault(object, objects).stream())
                        .findFirst());
    if (fault.isPresent()) {
      throw new Problem.Failure(Problem.Reach.CHECK, "checks only read, and " + fault.get());
    }
  }

  private static Optional<String> fault(H2Object object, H2Objects objects) {
    return objects.reachedFrom(List.of(object)).stream()
        .flatMap(used -> used.words().writingPhrase().stream())
        .findFirst()
        .map(
            means ->
                "the %s would write with %s; store its results in a table and check that"
                    .formatted(object.label(), means));
  }
}
