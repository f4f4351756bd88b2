package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.yaml.Mapping;
import dev.assay.sql.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A table as the contract declares it.
 *
 * @param properties its columns
 * @param computed its measures and other expressions, which the table need not have
 * @param isVersionThreeZero whether a rule may have any key, as far as the standard's schema goes
 */
public record SchemaObject(
    MappingReader yaml,
    String name,
    TableName physicalName,
    List<Property> properties,
    List<Property> computed,
    boolean isVersionThreeZero) {
  static SchemaObject read(MappingReader yaml, boolean datesHaveTimes) {
    KnownKeys.TABLE.check(yaml);
    List<Property> properties =
        yaml.readEach("properties", each -> Property.read(each, datesHaveTimes));
    Set<String> seen = new HashSet<>();
    properties.forEach(each -> each.yaml().warnOfRepeat("column", each.column(), seen));
    String name = yaml.requireText("name", "a table");
    return new SchemaObject(
        yaml,
        name,
        tableName(yaml.databaseName("physicalName").orElseGet(() -> Nodes.usableName(name))),
        properties.stream().filter(each -> !each.isComputed()).toList(),
        properties.stream().filter(Property::isComputed).toList(),
        datesHaveTimes);
  }

  /** Text that is no dotted name, such as that of a topic or a file, is taken whole. */
  private static TableName tableName(String text) {
    try {
      return TableName.parse(text);
    } catch (IllegalArgumentException notDotted) {
      return TableName.of(text);
    }
  }

  public Optional<String> id() {
    return yaml.label("id");
  }

  public List<Object> path() {
    return yaml.path();
  }

  public Mapping node() {
    return yaml.node();
  }

  /** By its name, else its physical name. */
  Optional<Property> property(String wanted) {
    return Stream.concat(
            properties.stream().filter(property -> property.name().equals(wanted)),
            properties.stream().filter(property -> property.column().equals(wanted)))
        .findFirst();
  }

  /** The database's name for a property. A contract need not list every column. */
  String column(String property) {
    return property(property).map(Property::column).orElse(property);
  }
}
