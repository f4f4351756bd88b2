package dev.assay.report.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A node of a JSON tree with its path. Reading it as the wrong type throws, and names the path. */
public record JsonCursor(JsonNode json, String path) {
  JsonCursor get(String name) {
    require(json.isObject(), "an object");
    return new JsonCursor(json.path(name), path + "." + name);
  }

  Optional<JsonCursor> find(String name) {
    return Optional.of(get(name)).filter(child -> !child.json.isMissingNode());
  }

  OptionalLong findCount(String name) {
    return find(name).map(child -> OptionalLong.of(child.count())).orElse(OptionalLong.empty());
  }

  <T> List<T> list(Function<JsonCursor, T> read) {
    require(json.isArray(), "an array");
    return IntStream.range(0, json.size())
        .mapToObj(i -> read.apply(new JsonCursor(json.get(i), path + "[" + i + "]")))
        .toList();
  }

  /** The items of an array that is left out when it is empty. */
  <T> List<T> list(String name, Function<JsonCursor, T> read) {
    return find(name).map(array -> array.list(read)).orElse(List.of());
  }

  String text() {
    require(json.isTextual(), "a string");
    return json.textValue();
  }

  boolean flag() {
    require(json.isBoolean(), "true or false");
    return json.booleanValue();
  }

  long integer() {
    require(json.isIntegralNumber() && json.canConvertToLong(), "a whole number of 64 bits");
    return json.longValue();
  }

  long count() {
    require(integer() >= 0, "a count");
    return integer();
  }

  BigDecimal decimal() {
    require(json.isNumber(), "a number");
    return json.decimalValue();
  }

  <E extends Enum<E>> E constant(Class<E> type) {
    String expected = "one of " + Arrays.toString(type.getEnumConstants());
    return parsed(expected, name -> Enum.valueOf(type, name));
  }

  <T> T parsed(String expected, Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException | DateTimeException quotesTheValue) {
      throw error(expected);
    }
  }

  void require(boolean holds, String expected) {
    if (!holds) {
      throw error(expected);
    }
  }

  IllegalArgumentException error(String expected) {
    return new IllegalArgumentException(
        "not an Assay report: "
            + path
            + (json.isMissingNode() ? " is missing" : " is not " + expected));
  }
}
