package dev.assay.contracts.internal.read;

import dev.assay.Column;
import dev.assay.Expectations;
import dev.assay.NestedColumn;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.contracts.internal.yaml.Mapping;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * A column as the contract declares it.
 *
 * @param type also holds the physical name
 */
public record Property(MappingReader yaml, String name, DeclaredType type, boolean datesHaveTimes) {
  static Property read(MappingReader written, boolean datesHaveTimes) {
    MappingReader yaml = FlagSynonyms.translate(written);
    KnownKeys.COLUMN.check(yaml);
    String name = yaml.requireText("name", "a column");
    String column = yaml.databaseName("physicalName").orElseGet(() -> Nodes.usableName(name));
    return read(yaml, name, column, datesHaveTimes);
  }

  /** What is declared of a value inside this one. */
  Property nested(MappingReader written, NestedColumn value) {
    MappingReader inner = FlagSynonyms.translate(written);
    KnownKeys.COLUMN.check(inner);
    return read(inner, value.toString(), value.toString(), datesHaveTimes);
  }

  private static Property read(
      MappingReader yaml, String name, String column, boolean datesHaveTimes) {
    Optional<LogicalType> logical =
        yaml.word("logicalType", LogicalType.WORDS).map(LogicalType::named);
    if (datesHaveTimes && logical.equals(Optional.of(LogicalType.DATE))) {
      logical = Optional.of(LogicalType.DATE_OR_TIMESTAMP);
    }
    Optional<PhysicalType> physical =
        yaml.text("physicalType").filter(text -> !text.isBlank()).map(PhysicalType::parse);
    return new Property(yaml, name, new DeclaredType(column, logical, physical), datesHaveTimes);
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

  /** The name in the database. */
  public String column() {
    return type.column();
  }

  public boolean isRequired() {
    return yaml.flag("required") || yaml.flag("primaryKey");
  }

  public boolean isInPrimaryKey() {
    return yaml.flag("primaryKey");
  }

  public boolean isSensitive() {
    return Sensitivity.isMarked(yaml);
  }

  /** Whether it is an expression over the columns, as a measure of version 3.2 is. */
  boolean isComputed() {
    return yaml.word("semanticType", List.of("column", "measure", "dimension"))
        .filter(
            type ->
                type.equals("measure")
                    || (type.equals("dimension")
                        && yaml.has("transformLogic")
                        && !yaml.has("physicalName")))
        .isPresent();
  }

  /** Whether its declared type is a date or a timestamp. */
  boolean isPointInTime() {
    return type.physical()
        .map(physical -> physical.asColumnType().family())
        .filter(family -> family != TypeFamily.OTHER)
        .map(TypeFamily::isPointInTime)
        .orElseGet(
            () -> type.logical().filter(LogicalType.DATE_OR_TIMESTAMP::holdsAllOf).isPresent());
  }

  /** Starts a check on this column. */
  Column expect() {
    return Expectations.column(column());
  }

  /**
   * The zone of a date or timestamp's values, if it names one. {@link TypeOptions} reports a wrong
   * one.
   */
  Optional<ZoneId> zone() {
    return new MappingReader(yaml.node(), new Diagnostics(""))
        .mapping("logicalTypeOptions")
        .read("defaultTimezone", Nodes::zone)
        .map(ZoneId::normalized);
  }
}
