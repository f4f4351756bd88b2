package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.WordMatcher;
import dev.assay.sql.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A table as the contract declares it. */
public final class SchemaObject {
  final MappingReader section;
  final TableName declared;
  private final String name;
  private final List<Property> properties = new ArrayList<>();

  SchemaObject(MappingReader section, boolean datesHaveTimes) {
    KnownKeys.TABLE.check(section);
    this.section = section;
    Set<String> columns = new HashSet<>();
    for (MappingReader each : section.sections("properties")) {
      Optional<Property> property =
          section.diagnostics().attempt(each.node(), () -> new Property(each, datesHaveTimes));
      property.ifPresent(properties::add);
      property
          .map(Property::column)
          .filter(column -> !columns.add(column))
          .ifPresent(
              column ->
                  section
                      .diagnostics()
                      .mistake(
                          each.node(),
                          "the column " + WordMatcher.quoted(column) + " is listed twice"));
    }
    this.name = Nodes.text(section.require("name", "a table"), "name");
    this.declared = TableName.parse(section.text("physicalName").orElse(name));
  }

  public String name() {
    return name;
  }

  public Optional<String> id() {
    return section.text("id");
  }

  public List<Property> properties() {
    return properties;
  }

  Optional<Property> property(String wanted) {
    return properties.stream()
        .filter(property -> property.name().equals(wanted))
        .findFirst()
        .or(
            () ->
                properties.stream()
                    .filter(property -> property.column().equals(wanted))
                    .findFirst());
  }

  /** The database's name for a property. A contract need not list every column. */
  String column(String property) {
    return property(property).map(Property::column).orElse(property);
  }
}
