package dev.assay.trino;

import dev.assay.catalog.CheckException;
import dev.assay.catalog.ColumnType;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.rule.Nesting;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;

/** Reads arrays, rows and maps by their declared types, and JSON by each value's own. */
final class TrinoNesting implements Nesting {
  private static final ColumnType OBJECT = TrinoTypes.of("map(varchar, json)");
  private static final ColumnType ARRAY = TrinoTypes.of("array(json)");

  @Override
  public Field member(Field object, String key) {
    if (object.family() == TypeFamily.JSON || is(object, "map")) {
      Field map = map(object);
      object.require(
          part(map, TrinoTypes.KEY).family() == TypeFamily.TEXT,
          "path() needs keys of text; use values()");
      return object.part(
          part(map, TrinoTypes.VALUE),
          Expr.template("ELEMENT_AT({0}, {1})", map.value(), Expr.literal(key)));
    }
    object.require(is(object, "row"), "this check needs JSON, a row or a map");
    // A bare a.b would be the column b, if the table too is named a.
    return object.part(
        part(object, key.toLowerCase(Locale.ROOT)),
        Expr.template("COALESCE({0}, NULL).{1}", object.value(), Expr.name(key)));
  }

  @Override
  public Expr size(Field array) {
    return Expr.template("CARDINALITY({0})", array(array).value());
  }

  @Override
  public Expr any(Field container, Items items, String variable, Function<Field, Expr> condition) {
    Field typed = items == Items.ELEMENTS ? array(container) : map(container);
    Field item =
        container.part(
            switch (items) {
              case ELEMENTS -> part(typed, ColumnType.ELEMENT);
              case KEYS -> part(typed, TrinoTypes.KEY);
              case VALUES -> part(typed, TrinoTypes.VALUE);
            },
            Expr.name(variable));
    String list = items == Items.ELEMENTS ? "{0}" : "MAP_" + items + "({0})";
    return Expr.template(
        "ANY_MATCH(" + list + ", {1} -> COALESCE({2}, FALSE))",
        typed.value(),
        item.value(),
        condition.apply(item));
  }

  @Override
  public Expr text(Field json) {
    return Expr.template("JSON_EXTRACT_SCALAR({0}, '$')", json.value());
  }

  @Override
  public Expr time(Expr text, String type) {
    return SqlFunction.REPLACE.of(text, Expr.literal("T"), Expr.literal(" ")).cast(type);
  }

  /** Trino's parser keeps integers, and may make doubles of the rest. */
  @Override
  public List<Field> numbers(Field json) {
    Expr whole =
        Expr.template("CAST(REGEXP_EXTRACT({0}, '^-?\\d{1,38}$') AS DECIMAL(38, 0))", text(json));
    return List.of(
        json.part(TrinoTypes.of("decimal(38,0)"), whole),
        json.part(TrinoTypes.of("double"), Expr.template("TRY_CAST({0} AS DOUBLE)", text(json))));
  }

  private static Field array(Field field) {
    if (field.family() == TypeFamily.JSON) {
      return field.part(ARRAY, Expr.template("TRY_CAST({0} AS ARRAY(JSON))", field.value()));
    }
    field.require(is(field, "array"), "this check needs an array or JSON");
    return field;
  }

  private static Field map(Field field) {
    if (field.family() == TypeFamily.JSON) {
      return field.part(
          OBJECT, Expr.template("TRY_CAST({0} AS MAP(VARCHAR, JSON))", field.value()));
    }
    field.require(is(field, "map"), "this check needs JSON or a map");
    return field;
  }

  private static boolean is(Field field, String kind) {
    return field.type().aliases().contains(kind);
  }

  private static ColumnType part(Field container, String name) {
    Map<String, ColumnType> parts = container.type().parts();
    ColumnType type = parts.get(name);
    if (type == null) {
      throw new CheckException(
          "in \"%s\": no field \"%s\"; it has %s"
              .formatted(container.name(), name, String.join(", ", new TreeSet<>(parts.keySet()))));
    }
    return type;
  }
}
