package dev.assay.contracts.form;

import dev.assay.catalog.TableColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.read.Property;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The columns of a table, as the contract lists them and as the database has them. */
final class TableColumns {
  private final Map<String, Property> listed;
  private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, TypeFamily> live = new HashMap<>();

  TableColumns(Map<String, Property> listed, List<TableColumn> liveColumns) {
    this.listed = listed;
    liveColumns.forEach(each -> live.put(each.name(), each.type().family()));
    listed.keySet().stream()
        .filter(name -> !live.containsKey(name))
        .forEach(name -> spellings.putIfAbsent(name, name));
    liveColumns.forEach(each -> live.putIfAbsent(spelled(each.name()), each.type().family()));
  }

  /** A name as the contract lists it, which may be in another letter case than the database's. */
  String spelled(String name) {
    return listed.containsKey(name) ? name : spellings.getOrDefault(name, name);
  }

  boolean isListed(String name) {
    return listed.containsKey(spelled(name));
  }

  TypeFamily family(String name) {
    Property known = listed.get(spelled(name));
    return live.getOrDefault(name, known == null ? TypeFamily.OTHER : declared(known.type()));
  }

  private static TypeFamily declared(DeclaredType type) {
    return type.physical()
        .map(physical -> physical.asColumnType().family())
        .filter(family -> family != TypeFamily.OTHER)
        .or(() -> type.logical().map(TableColumns::familyOf))
        .orElse(TypeFamily.OTHER);
  }

  private static TypeFamily familyOf(LogicalType type) {
    return switch (type) {
      case STRING -> TypeFamily.TEXT;
      case INTEGER, NUMBER -> TypeFamily.DECIMAL;
      case BOOLEAN -> TypeFamily.BOOLEAN;
      case DATE -> TypeFamily.DATE;
      case TIMESTAMP, DATE_OR_TIMESTAMP -> TypeFamily.TIMESTAMP;
      case TIME -> TypeFamily.TIME;
      case OBJECT, ARRAY, MAP, VECTOR -> TypeFamily.OTHER;
    };
  }
}
