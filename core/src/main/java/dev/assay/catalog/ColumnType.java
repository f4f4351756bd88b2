package dev.assay.catalog;

import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A column's type.
 *
 * @param name the database's name for it, in lower case and without a length or precision
 * @param size a text's declared length or a decimal's precision; 0 where there is none
 * @param scale the digits after the point of a decimal, or of a timestamp's seconds
 * @param textForm SQL that makes plain, case-sensitive text of the value {@code {0}}, where a cast
 *     does not
 * @param aliases other names that only the catalog knows, such as a domain's, in lower case
 * @param parts the declared types inside it, such as a struct's fields
 */
public record ColumnType(
    TypeFamily family,
    String name,
    int size,
    int scale,
    Set<ColumnType.Trait> traits,
    Optional<String> textForm,
    Set<String> aliases,
    Map<String, ColumnType> parts) {
  /** The name among the {@link #parts} of an array's elements. */
  public static final String ELEMENT = "[]";

  /** A type without parts. */
  public ColumnType(
      TypeFamily family,
      String name,
      int size,
      int scale,
      Set<Trait> traits,
      Optional<String> textForm,
      Set<String> aliases) {
    this(family, name, size, scale, traits, textForm, aliases, Map.of());
  }

  /** What sets a type apart within its family. */
  public enum Trait {
    /** Text that is padded with blanks, as {@code char(n)} is. */
    PADDED,
    /** Text whose declared length counts UTF-8 bytes, and not characters. */
    SIZE_IN_BYTES,
    /** Text whose equality is not that of its characters, as {@code citext}'s is not. */
    OWN_EQUALITY,
    /** Text with a collation other than the default, under which only the same text is equal. */
    OWN_COLLATION,
    /** The type's operators are off the search path, so {@code =} is another type's, or none. */
    HIDDEN_EQUALITY,
    /** A row of fields, which SQL's {@code IS NULL} takes for NULL if all of them are. */
    COMPOSITE,
    /** A domain that is declared {@code NOT NULL}. A column of it can hold NULL all the same. */
    DECLARED_NOT_NULL,
    /** Values cannot be compared or grouped until they are text. */
    NO_EQUALITY,
    /** An instant that keeps a zone of its own, in which its text may stand for two instants. */
    OWN_ZONE,
    /** A number that can be NaN or infinite. */
    NOT_ALWAYS_FINITE,
    /**
     * A decimal that must be compared in its own digits, since the database has no type for more.
     */
    FIXED_DIGITS,
    /** {@code COUNT(DISTINCT)} would not go by its equality. */
    NO_DISTINCT_COUNT,
    /** No two values have the same text, though the type is in no family. */
    EXACT_TEXT,
    /** The dialect spells the JSON functions for it. */
    JSON_FUNCTIONS,
    /** Not declared: the type that a value inside JSON has in some rows. */
    FROM_JSON,
    /** JSON whose keys can be named only in lower case, as the session folds names. */
    FOLDED_KEYS,
    /** The column is known to be in no declared key, for a planner that trusts those. */
    UNKEYED
  }

  /** The type that a widely used name stands for; {@link TypeFamily#OTHER} for any other name. */
  public static ColumnType named(String typeName, int size, int scale) {
    String name = typeName.toLowerCase(Locale.ROOT);
    ColumnType type =
        new ColumnType(
            familyOf(usualName(name)), name, size, scale, Set.of(), Optional.empty(), Set.of());
    return switch (usualName(name)) {
      case "char" -> type.with(Trait.PADDED);
      case "real", "double precision" -> type.with(Trait.NOT_ALWAYS_FINITE);
      default -> type;
    };
  }

  /** One name for all the aliases of a type, given in lower case: integer for int4. */
  public static String usualName(String name) {
    return switch (name) {
      case "int2", "smallserial" -> "smallint";
      case "int", "int4", "serial" -> "integer";
      case "int8", "bigserial" -> "bigint";
      case "dec", "decimal" -> "numeric";
      case "float4" -> "real";
      case "float", "float8", "double" -> "double precision";
      case "bool" -> "boolean";
      case "bpchar", "character" -> "char";
      case "char varying", "character varying" -> "varchar";
      case "character large object" -> "clob";
      case "binary varying" -> "varbinary";
      case "binary large object" -> "blob";
      case "bit varying" -> "varbit";
      case "time without time zone" -> "time";
      case "time with time zone" -> "timetz";
      case "timestamp without time zone" -> "timestamp";
      case "timestamp with time zone" -> "timestamptz";
      default -> name;
    };
  }

  /** This type in another family. */
  public ColumnType in(TypeFamily other) {
    return new ColumnType(other, name, size, scale, traits, textForm, aliases, parts);
  }

  /** This type with its own way to become text. */
  public ColumnType withTextForm(String template) {
    return new ColumnType(family, name, size, scale, traits, Optional.of(template), aliases, parts);
  }

  /** This type with one more trait. */
  public ColumnType with(Trait trait) {
    Set<Trait> more = EnumSet.of(trait);
    more.addAll(traits);
    return new ColumnType(family, name, size, scale, Set.copyOf(more), textForm, aliases, parts);
  }

  /** This type with more aliases. */
  public ColumnType alsoNamed(Collection<String> names) {
    Set<String> more = new HashSet<>(aliases);
    names.forEach(alias -> more.add(alias.toLowerCase(Locale.ROOT)));
    return new ColumnType(family, name, size, scale, traits, textForm, Set.copyOf(more), parts);
  }

  /** This type with these types inside it. */
  public ColumnType withParts(Map<String, ColumnType> inside) {
    return new ColumnType(family, name, size, scale, traits, textForm, aliases, Map.copyOf(inside));
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  private static TypeFamily familyOf(String usualName) {
    return switch (usualName) {
      case "tinyint", "smallint", "integer", "bigint" -> TypeFamily.INTEGER;
      case "numeric", "decfloat" -> TypeFamily.DECIMAL;
      case "real" -> TypeFamily.REAL;
      case "double precision" -> TypeFamily.DOUBLE;
      case "boolean" -> TypeFamily.BOOLEAN;
      case "text", "varchar", "char", "name" -> TypeFamily.TEXT;
      case "uuid" -> TypeFamily.UUID;
      case "date" -> TypeFamily.DATE;
      case "time" -> TypeFamily.TIME;
      case "timestamp" -> TypeFamily.TIMESTAMP;
      case "timestamptz" -> TypeFamily.TIMESTAMP_TZ;
      case "json", "jsonb" -> TypeFamily.JSON;
      default -> TypeFamily.OTHER;
    };
  }
}
