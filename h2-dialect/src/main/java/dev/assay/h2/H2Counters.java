package dev.assay.h2;

import static dev.assay.h2.H2Syntax.SYNTAX;

import dev.assay.dialect.Statements;
import dev.assay.sql.TableName;
import dev.assay.write.IdentityCounter;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds and advances the counter of an identity column on H2. */
final class H2Counters {
  /** An identity's own counter, or a sequence with the statement that alters it. */
  private static final String COUNTERS =
      """
      SELECT COALESCE(c.IDENTITY_BASE, s.BASE_VALUE), COALESCE(c.IDENTITY_INCREMENT, s.INCREMENT),
        COALESCE(c.IDENTITY_MINIMUM, s.MINIMUM_VALUE), COALESCE(c.IDENTITY_MAXIMUM, s.MAXIMUM_VALUE),
        'ALTER SEQUENCE ' || SUBSTRING(c.COLUMN_DEFAULT FROM 16)
      FROM INFORMATION_SCHEMA.COLUMNS c LEFT JOIN INFORMATION_SCHEMA.SEQUENCES s
        ON c.COLUMN_DEFAULT = 'NEXT VALUE FOR "' || s.SEQUENCE_SCHEMA || '"."' || s.SEQUENCE_NAME || '"'
      WHERE c.TABLE_SCHEMA = ? AND c.TABLE_NAME = ? AND c.COLUMN_NAME = ?
        AND COALESCE(c.IDENTITY_CYCLE, s.CYCLE_OPTION) = 'NO'""";

  private static final String NOT_PERMITTED = "90096";

  private H2Counters() {}

  static Optional<IdentityCounter> find(TableName table, String column, Statements statements)
      throws SQLException {
    String ofColumn = "ALTER TABLE " + table.sql(SYNTAX) + " ALTER COLUMN " + SYNTAX.name(column);
    return statements
        .list(
            COUNTERS,
            row -> {
              long next = row.getLong(1);
              long step = row.getLong(2);
              String alter = Objects.requireNonNullElse(row.getString(5), ofColumn);
              return new IdentityCounter(
                  step > 0,
                  OptionalLong.of(next),
                  row.getLong(step > 0 ? 4 : 3) - step,
                  Optional.of(top -> restart(alter, top - (top - next) % step + step, statements)),
                  "load as the schema's owner so that the load can move it");
            },
            table.schema().orElseThrow(),
            table.table(),
            column)
        .stream()
        .findFirst();
  }

  private static boolean restart(String alter, long next, Statements statements)
      throws SQLException {
    try {
      statements.execute(H2Writer.withoutCommit(alter + " RESTART WITH " + next));
      return true;
    } catch (SQLException failure) {
      if (!NOT_PERMITTED.equals(failure.getSQLState())) {
        throw failure;
      }
      return false;
    }
  }
}
