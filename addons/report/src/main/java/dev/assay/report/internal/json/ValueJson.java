package dev.assay.report.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.rule.Description;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads cell values and rule arguments. A type that JSON lacks becomes an object with a
 * type and a value.
 */
final class ValueJson {
  private record Type(String name, Class<?> javaType, Function<String, Object> parser) {}

  /** A value of a custom rule's own type. It prints as the original did, so ids stay the same. */
  private record Other(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private static final List<Type> TYPES =
      List.of(
          new Type("decimal", BigDecimal.class, BigDecimal::new),
          new Type("double", Double.class, Double::valueOf),
          new Type("float", Float.class, Float::valueOf),
          new Type("int", Integer.class, Integer::valueOf),
          new Type("bigInteger", BigInteger.class, BigInteger::new),
          new Type("date", LocalDate.class, LocalDate::parse),
          new Type("time", LocalTime.class, LocalTime::parse),
          new Type("timestamp", LocalDateTime.class, LocalDateTime::parse),
          new Type("instant", Instant.class, Instant::parse),
          new Type("duration", Duration.class, Duration::parse),
          new Type("uuid", UUID.class, UUID::fromString),
          new Type("other", Object.class, Other::new));

  private ValueJson() {}

  static JsonNode write(@Nullable Object value) {
    if (value == null) {
      return NullNode.getInstance();
    } else if (value instanceof String text) {
      return TextNode.valueOf(text);
    } else if (value instanceof Boolean flag) {
      return BooleanNode.valueOf(flag);
    } else if (value instanceof Long number) {
      return LongNode.valueOf(number);
    } else if (value instanceof List<?> items) {
      return Json.array(items, ValueJson::write);
    } else if (value instanceof Set<?> items) {
      return typed("set", Json.array(items, ValueJson::write));
    } else if (value instanceof Description rule) {
      return typed("rule", writeRule(rule));
    }
    Type type =
        TYPES.stream().filter(each -> each.javaType().isInstance(value)).findFirst().orElseThrow();
    return typed(type.name(), TextNode.valueOf(value.toString()));
  }

  static Object read(JsonCursor node) {
    if (node.json().isTextual()) {
      return node.text();
    } else if (node.json().isBoolean()) {
      return node.flag();
    } else if (node.json().isNumber()) {
      return node.integer();
    } else if (node.json().isArray()) {
      return node.list(ValueJson::read);
    }
    String name = node.get("type").text();
    JsonCursor value = node.get("value");
    return switch (name) {
      case "set" -> Collections.unmodifiableSet(new LinkedHashSet<>(value.list(ValueJson::read)));
      case "rule" -> readRule(value);
      default ->
          TYPES.stream()
              .filter(type -> type.name().equals(name))
              .findFirst()
              .map(type -> value.parsed("a valid " + name, type.parser()))
              .orElseThrow(() -> node.get("type").error("a known type"));
    };
  }

  static ObjectNode writeRule(Description rule) {
    ObjectNode json = Json.object().put("kind", rule.kind()).put("text", rule.text());
    json.set("columns", write(rule.columns()));
    json.set("arguments", write(rule.arguments()));
    return json;
  }

  static Description readRule(JsonCursor node) {
    return new Description(
        node.get("kind").text(),
        node.get("columns").list(JsonCursor::text),
        node.get("arguments").list(ValueJson::read),
        node.get("text").text());
  }

  private static JsonNode typed(String type, JsonNode value) {
    return Json.object().put("type", type).set("value", value);
  }
}
