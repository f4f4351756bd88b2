package dev.assay.report.internal.json;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.report.internal.QueryBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The lines that a report's long queries share. Every check of a wide table can list all of its
 * columns, one a line, so such a query is stored as ranges of these lines.
 */
final class SqlLines {
  private final List<String> lines = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();

  List<String> lines() {
    return lines;
  }

  /** A short query as it is, and a long one as pairs of a first line and a number of lines. */
  JsonNode write(String sql) {
    if (sql.length() <= QueryBudget.SHORT) {
      return TextNode.valueOf(sql);
    }
    ArrayNode runs = Json.array();
    int first = 0;
    int count = 0;
    for (String line : sql.split("\n", -1)) {
      int index = indexes.computeIfAbsent(line, this::append);
      if (count > 0 && index != first + count) {
        runs.addArray().add(first).add(count);
        count = 0;
      }
      first = count++ == 0 ? index : first;
    }
    runs.addArray().add(first).add(count);
    return runs;
  }

  /** A long query is put together only when it is asked for. */
  static Supplier<String> read(JsonCursor sql, List<String> lines) {
    List<List<String>> runs =
        sql.json().isArray() ? sql.list(run -> run(run, lines)) : List.of(List.of(sql.text()));
    return () -> runs.stream().flatMap(List::stream).collect(joining("\n"));
  }

  private int append(String line) {
    lines.add(line);
    return lines.size() - 1;
  }

  private static List<String> run(JsonCursor node, List<String> lines) {
    List<Long> pair = node.list(JsonCursor::count);
    node.require(
        pair.size() == 2 && pair.get(1) <= lines.size() - pair.get(0), "a run of $.sqlLines");
    return lines.subList(pair.get(0).intValue(), pair.get(0).intValue() + pair.get(1).intValue());
  }
}
