package dev.assay.redshift;

import static dev.assay.redshift.RedshiftSyntax.SYNTAX;

import dev.assay.dialect.Snapshot.Undo;
import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Changes settings with SET LOCAL, so that what the caller set for the session stands. */
final class Settings {
  /** What SHOW says of a query group that was never set. */
  private static final String UNSET = "unset";

  private Settings() {}

  static String show(String name, Statements statements) throws SQLException {
    return statements.list("SHOW " + name, row -> row.getString(1)).get(0);
  }

  /** Until the transaction ends. The value is SQL. */
  static void set(String name, String value, Statements statements) throws SQLException {
    statements.execute("SET LOCAL " + name + " TO " + value);
  }

  /** As {@link #set}, with a way to put the old value back sooner. */
  static Undo change(String name, String value, Statements statements) throws SQLException {
    String before = show(name, statements);
    set(name, value, statements);
    return () ->
        set(name, before.equals(UNSET) ? "DEFAULT" : SYNTAX.lexicon().text(before), statements);
  }

  /** A setting that is a time. SHOW gives it in milliseconds, or with a unit. */
  static long millis(String name, Statements statements) throws SQLException {
    String shown = show(name, statements);
    long unit =
        switch (shown.replaceAll("[\\d ]", "")) {
          case "s" -> 1_000;
          case "min" -> 60_000;
          case "h" -> 3_600_000;
          case "d" -> 86_400_000;
          default -> 1;
        };
    return unit * Long.parseLong("0" + shown.replaceAll("\\D", ""));
  }

  /** A zone as the setting takes it: an offset is written the POSIX way, with its sign reversed. */
  static String zone(ZoneId zone) {
    return zone.normalized() instanceof ZoneOffset offset
        ? "UTC" + ZoneOffset.ofTotalSeconds(-offset.getTotalSeconds()).getId().replace("Z", "")
        : zone.getId();
  }
}
