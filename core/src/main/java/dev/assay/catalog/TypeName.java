package dev.assay.catalog;

import dev.assay.text.Text;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A type as SQL writes it, under one name for all its aliases, with whichever sizes were given. */
public record TypeName(String name, List<Integer> sizes) {
  private static final Pattern SIZES =
      Pattern.compile("\\(\\s*(?:(\\d{1,9})\\s*(?:,\\s*(-?\\d{1,9})\\s*)?|max)\\)");

  /** An array's bounds and number of dimensions are no part of its type. */
  private static final Pattern ARRAY = Pattern.compile("(?: array| ?\\[\\d*+])++$");

  /** The most binary digits for which {@code float(n)} is {@code real}. */
  private static final int REAL_DIGITS = 24;

  /** Reads any text. Brackets that hold no sizes stay in the name. */
  public static TypeName parse(String text) {
    Matcher found = SIZES.matcher(text.toLowerCase(Locale.ROOT));
    List<Integer> sizes =
        found.find()
            ? Stream.of(found.group(1), found.group(2))
                .filter(Objects::nonNull)
                .map(Integer::valueOf)
                .toList()
            : List.of();
    String name = found.replaceFirst("").strip().replaceAll("\\s+", " ");
    if (name.matches("float\\b.*") && sizes.size() == 1) {
      return new TypeName(
          usual(sizes.get(0) <= REAL_DIGITS ? name.replace("float", "real") : name), List.of());
    }
    return new TypeName(usual(name), sizes);
  }

  /** The name without the brackets of an array. */
  public String element() {
    return name.replace("[]", "");
  }

  /** The type of a column. */
  public static TypeName of(ColumnType type) {
    String name = folded(usual(type.name()));
    return new TypeName(name, sizesOf(name, type).orElse(List.of()));
  }

  /**
   * Whether the type goes by this name and has these sizes.
   *
   * @throws CheckException if that depends on a size that Assay does not read
   */
  public boolean fits(ColumnType type) {
    boolean named =
        Stream.concat(Stream.of(type.name()), type.aliases().stream())
            .map(alias -> folded(usual(alias)))
            .anyMatch(folded(name)::equals);
    if (!named || sizes.isEmpty()) {
      return named;
    }
    List<Integer> actual =
        sizesOf(name, type)
            .orElseThrow(
                () ->
                    new CheckException("the size of " + name + " cannot be checked; leave it out"));
    // A decimal's scale is 0 unless it is given.
    return actual.equals(sizes) || actual.equals(Lists.with(sizes, 0));
  }

  /** Absent where the catalog does not tell them. An array has the sizes of its elements. */
  private static Optional<List<Integer>> sizesOf(String name, ColumnType type) {
    String element = name.replace("[]", "");
    TypeFamily family =
        element.equals(name) ? type.family() : ColumnType.named(element, 0, 0).family();
    if (family == TypeFamily.TEXT || element.matches("(var)?(bit|binary)|blob")) {
      return Optional.of(type.size() == 0 ? List.of() : List.of(type.size()));
    } else if (family == TypeFamily.DECIMAL) {
      return Optional.of(type.size() == 0 ? List.of() : List.of(type.size(), type.scale()));
    }
    return element.matches("time(stamp)?(tz)?")
        ? Optional.of(List.of(type.scale()))
        : Optional.empty();
  }

  private static String usual(String name) {
    String element = ARRAY.matcher(name).replaceFirst("");
    return ColumnType.usualName(element) + (element.equals(name) ? "" : "[]");
  }

  /** Most databases store text as varchar. */
  private static String folded(String name) {
    return name.replaceFirst("^text(?=\\[|$)", "varchar");
  }

  @Override
  public String toString() {
    String element = element();
    return sizes.isEmpty()
        ? name
        : element + "(" + Text.list(sizes) + ")" + name.substring(element.length());
  }
}
