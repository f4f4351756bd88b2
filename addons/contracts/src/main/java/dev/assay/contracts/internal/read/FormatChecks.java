package dev.assay.contracts.internal.read;

import dev.assay.Check;
import dev.assay.Column;
import dev.assay.Format;
import dev.assay.catalog.ColumnType;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.checks.IpVersion;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.contracts.internal.checks.ValueKind;
import dev.assay.contracts.internal.yaml.Node;
import java.math.BigInteger;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The checks of a column's {@code format}. */
final class FormatChecks {
  private static final List<String> OF_TEXT =
      List.of(
          "email", "uuid", "uri", "url", "ipv4", "ipv6", "hostname", "password", "byte", "binary");

  /** Real formats that are one letter away from the standard's. */
  private static final List<String> NOT_TYPOS = List.of("ulid", "cuid", "urn", "iri");

  private static final List<String> OF_NUMBERS =
      List.of("i8", "i16", "i32", "i64", "i128", "u8", "u16", "u32", "u64", "u128", "f32", "f64");

  /** A scheme, then the characters of RFC 3986. Unlike a URL it needs no host. */
  private static final String URI =
      "[A-Za-z][A-Za-z0-9+.-]*:([A-Za-z0-9._~:/?#@!$&'()*+,;=\\[\\]-]|%[0-9A-Fa-f]{2})*";

  private static final String LABEL = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
  private static final String HOST_NAME = "(?!.{253}([^.]|..))" + LABEL + "(\\." + LABEL + ")*\\.?";
  private static final String BASE64 = "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?";
  private static final String GROUP = "[0-9A-Fa-f]{1,4}";
  private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

  private final Property property;
  private final Column column;
  private final Node node;

  FormatChecks(Property property, Node node) {
    this.property = property;
    this.column = property.checks();
    this.node = node;
  }

  List<Check> checks() {
    String format = Nodes.text(node, "format");
    Optional<ColumnType> stored = property.type().physical().map(PhysicalType::asColumnType);
    LogicalType type =
        property
            .type()
            .logical()
            .or(() -> stored.flatMap(LogicalType::of))
            .orElse(LogicalType.STRING);
    return switch (type) {
      case INTEGER, NUMBER -> bits(Nodes.word(node, "format", OF_NUMBERS));
      case DATE, TIMESTAMP, DATE_OR_TIMESTAMP, TIME -> ofTime(type, format);
      // A word that the standard does not list is prose.
      default ->
          WordMatcher.findSimilar(format, OF_TEXT).isPresent()
                  && WordMatcher.find(format, NOT_TYPOS).isEmpty()
              ? ofText(Nodes.word(node, "format", OF_TEXT), stored.map(ColumnType::name).orElse(""))
              : List.of(unevaluated(format, "").asWarning());
    };
  }

  /** A password or binary data can be any text, and any bytes can be Base64. */
  private List<Check> ofText(String format, String stored) {
    if (IpVersion.suits(stored) && format.startsWith("ipv")) {
      return IpVersion.of(property.column(), format.equals("ipv6") ? 6 : 4).checks();
    }
    return switch (format) {
      case "uri" -> whole(URI, "is a URI");
      case "hostname" -> whole(HOST_NAME, "is a host name");
      case "ipv6" -> whole(ipv6(), "is an IPv6 address");
      case "byte" -> stored.equals("bytea") ? List.of() : whole(BASE64, "is Base64");
      case "password", "binary" -> List.of();
      default -> column.hasFormat(Format.valueOf(format.toUpperCase(Locale.ROOT))).checks();
    };
  }

  /** A float's width says how it is stored, and excludes no value. */
  private List<Check> bits(String format) {
    BigInteger all = BigInteger.ONE.shiftLeft(Integer.parseInt(format.substring(1)));
    BigInteger low = format.startsWith("u") ? BigInteger.ZERO : all.shiftRight(1).negate();
    return format.startsWith("f")
        ? List.of()
        : column.between(low, low.add(all).subtract(BigInteger.ONE)).checks();
  }

  /** A real date has no format, so there is something to check only where it is kept otherwise. */
  private List<Check> ofTime(LogicalType type, String format) {
    ValueKind stored = property.type().valueKind().orElse(ValueKind.TIME);
    if (stored == ValueKind.TIME) {
      return List.of();
    } else if (stored == ValueKind.TEXT && type != LogicalType.TIME) {
      return (format.contains("H") ? column.parsesAsTimestamp(format) : column.parsesAsDate(format))
          .checks();
    } else if (stored == ValueKind.TEXT && format.matches("HH(:?mm(:?ss(\\.S{1,9})?)?)?")) {
      return whole(
          format
              .replace("HH", "([01]\\d|2[0-3])")
              .replaceAll("mm|ss", "[0-5][0-9]")
              .replace(".", "\\.")
              .replace("S", "\\d"),
          "is a time as " + format);
    }
    return List.of(unevaluated(format, " in this type; use a pattern or a SQL rule in its place"));
  }

  private List<Check> whole(String pattern, String words) {
    return column.matches("^(" + pattern + ")$").named(property.column() + " " + words).checks();
  }

  private Check unevaluated(String format, String advice) {
    return property
        .section
        .diagnostics()
        .unevaluated(
            node,
            List.of(property.column()),
            "has format " + format,
            "Assay has no check for the format " + WordMatcher.quoted(format) + advice);
  }

  /** Eight groups, or six and an IPv4 address, of which "::" stands for one or more. */
  private static String ipv6() {
    String ipv4 = "(" + OCTET + "\\.){3}" + OCTET;
    return "(%s)%s|(%s)%s|((%s:){0,6}%s)?::"
        .formatted(groups(7), GROUP, groups(6), ipv4, GROUP, GROUP);
  }

  /** What can stand before an address's last part, if that leaves room for so many groups. */
  private static String groups(int room) {
    return IntStream.range(0, room)
        .mapToObj(
            before ->
                (before == 0 ? ":" : "(%s:){%s}".formatted(GROUP, before))
                    + ":(%s:){0,%s}".formatted(GROUP, room - 1 - before))
        .collect(Collectors.joining("|", "(%s:){%s}|".formatted(GROUP, room), ""));
  }
}
