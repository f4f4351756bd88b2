package dev.assay.rule;

import dev.assay.catalog.CheckException;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;
import java.util.function.Function;

/**
 * How one database reaches inside JSON, arrays, structs and maps.
 *
 * <p>A field of the family {@code JSON} can hold another type in each row. The caller tests that
 * with {@link SqlFunction#JSON_TYPE}, so the SQL need only be right where the type fits. Each
 * method throws {@link CheckException} for a declared type that has no such part.
 */
public interface Nesting {
  /** What a container has many of. */
  enum Items {
    /** Of an array. */
    ELEMENTS,
    /** Of a map or an object. */
    KEYS,
    /** Of a map or an object. */
    VALUES
  }

  /** The field in the form that the other methods take. */
  default Field open(Field container) {
    return container;
  }

  /** What an object has under a key; NULL if it has nothing. */
  Field member(Field object, String key);

  /** The number of an array's elements. */
  Expr size(Field array);

  /**
   * Whether the condition is true of any item. Never NULL, unless the container is.
   *
   * @param variable a name for the item, which the condition uses for nothing else
   */
  Expr any(Field container, Items items, String variable, Function<Field, Expr> condition);

  /** The text of a JSON string, without quotes or escapes. */
  Expr text(Field json);

  /** Text in ISO 8601, which may have a T before its time, as a standard type of date or time. */
  default Expr time(Expr text, String type) {
    return text.cast(type);
  }

  /** A JSON number in each type that may hold it. The first that is not NULL counts. */
  List<Field> numbers(Field json);
}
