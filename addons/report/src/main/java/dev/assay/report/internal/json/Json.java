package dev.assay.report.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Collection;
import java.util.function.Function;

/** JSON trees to text and back, with every digit of a number kept. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          // In ASCII no character can drive a terminal, and half a surrogate pair survives.
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static ArrayNode array() {
    return MAPPER.createArrayNode();
  }

  static <T> ArrayNode array(Collection<T> items, Function<? super T, JsonNode> write) {
    ArrayNode array = array();
    items.forEach(item -> array.add(write.apply(item)));
    return array;
  }

  static <T> void putUnlessEmpty(
      ObjectNode json, String name, Collection<T> items, Function<? super T, JsonNode> write) {
    if (!items.isEmpty()) {
      json.set(name, array(items, write));
    }
  }

  public static String print(JsonNode tree) {
    try {
      DefaultPrettyPrinter layout =
          new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
      return MAPPER.writer(layout).writeValueAsString(tree) + "\n";
    } catch (JsonProcessingException failure) {
      throw new IllegalStateException("the report cannot be written as JSON", failure);
    }
  }

  public static JsonCursor parse(String text) {
    try {
      return new JsonCursor(MAPPER.readTree(text), "$");
    } catch (JsonProcessingException failure) {
      throw malformed(failure);
    }
  }

  public static JsonCursor parse(byte[] bytes) throws IOException {
    try {
      return new JsonCursor(MAPPER.readTree(bytes), "$");
    } catch (JsonProcessingException failure) {
      throw malformed(failure);
    }
  }

  /** Without the parser's own message, which can quote a sample. */
  private static IllegalArgumentException malformed(JsonProcessingException failure) {
    JsonLocation at = failure.getLocation();
    return new IllegalArgumentException(
        "not an Assay report: the JSON is "
            + (at == null
                ? "nested too deeply, or holds too long a value"
                : "malformed at line " + at.getLineNr() + ", column " + at.getColumnNr()));
  }
}
