package dev.assay.integration.comparison;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Two generated tables with a column of each kind, and the dice to draw checks on them.
 *
 * @param qualified whether checks name the tables' schema, or leave it to the search path
 */
record World(
    Target engine,
    Random dice,
    ZoneId zone,
    boolean qualified,
    List<Col> columns,
    List<Row> rows,
    List<Row> parents) {
  static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");
  static final String SCHEMA = "\"Sales.İ\"";
  static final String TABLE = "\"Order Items\"";
  static final String PARENT = "\"keys.v2\"";
  static final String ID = "id";

  /** Awkward for quoting, for templates, in Turkish, or as labels that Assay's own SQL uses. */
  private static final List<String> NAMES =
      List.of(
          ("select|a\"b|x.y|Mixed Case|why?|{0}|größe|it's|a\\b|100%|--|$1|/*|;|TITLE|title|İı|😀| pad "
                  + "|n|n0|k0|k1|c0|c1|a0|t0|p0|keys|counted|child|value|bad|part|places|token")
              .split("\\|", -1));

  static final List<String> ZONES =
      List.of(
          "UTC",
          "Asia/Tokyo",
          "America/New_York",
          "Asia/Kathmandu",
          "Pacific/Kiritimati",
          "Australia/Lord_Howe",
          "Etc/GMT+5");

  /** Java and the databases read these names in different ways. */
  private static final List<String> JAVA_ZONES = List.of("-03:00", "+05:45", "GMT+3", "CET");

  static World draw(Target engine, Random dice) {
    List<String> names = new ArrayList<>(NAMES);
    if (engine == Target.DUCKDB || engine == Target.TRINO) {
      // To these, that is the same name as TITLE.
      names.remove("title");
    }
    if (engine == Target.TRINO) {
      // In lower case, as Trino keeps it, that has one more character.
      names.remove("İı");
    }
    Collections.shuffle(names, dice);
    List<Col> columns =
        Stream.of(Kind.values())
            .filter(kind -> kind.existsOn(engine))
            .map(kind -> new Col(names.remove(0), kind))
            .toList();
    List<String> zones = dice.nextInt(3) == 0 ? JAVA_ZONES : ZONES;
    String zone = zones.get(dice.nextInt(zones.size()));
    // DuckDB has fixed offsets only of whole hours.
    return new World(
        engine,
        dice,
        ZoneId.of(engine == Target.DUCKDB ? zone.replace(":45", ":00") : zone),
        // Trino keeps the default schema in an HTTP header, which takes only ASCII.
        dice.nextBoolean() || engine == Target.TRINO,
        columns,
        draw(engine, columns, dice.nextInt(4) == 0 ? 4 : 25, dice),
        draw(engine, columns, 8, dice));
  }

  /** Some columns have no NULL and some only a few values, so that checks also pass. */
  private static List<Row> draw(Target engine, List<Col> columns, int most, Random dice) {
    List<Row> rows =
        IntStream.range(0, dice.nextInt(most + 1))
            .mapToObj(id -> new Row(id, new LinkedHashMap<>()))
            .toList();
    for (Col column : columns) {
      List<Object> values = column.kind().cells(engine);
      int first = dice.nextInt(values.size());
      int width = dice.nextBoolean() ? values.size() : 1 + dice.nextInt(4);
      double nulls = List.of(0.0, 0.0, 0.15, 0.15, 0.3, 0.9).get(dice.nextInt(6));
      for (Row row : rows) {
        if (dice.nextDouble() >= nulls) {
          row.cells().put(column, values.get((first + dice.nextInt(width)) % values.size()));
        }
      }
    }
    return rows;
  }

  String table() {
    return qualified ? SCHEMA + "." + TABLE : TABLE;
  }

  String parent() {
    return qualified ? SCHEMA + "." + PARENT : PARENT;
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(dice.nextInt(choices.size()));
  }

  boolean oneIn(int times) {
    return dice.nextInt(times) == 0;
  }

  Col column(Predicate<Kind> fits) {
    return oneOf(columns.stream().filter(column -> fits.test(column.kind())).toList());
  }

  /** One to three different columns. */
  List<Col> key() {
    return Stream.generate(() -> besides(List.of())).limit(1 + dice.nextInt(3)).distinct().toList();
  }

  /** Another part for a key. The stand-in imitates Redshift's trailing blanks only outside keys. */
  Col besides(List<Col> taken) {
    return column(
        kind ->
            taken.stream().noneMatch(column -> column.kind() == kind)
                && (engine != Target.REDSHIFT || (kind != Kind.VARCHAR && kind != Kind.RAW)));
  }
}
