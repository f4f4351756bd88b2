package dev.assay.contracts.internal.read;

import dev.assay.Column;
import dev.assay.Expectations;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.PhysicalType;
import java.time.ZoneId;
import java.util.Optional;

/** A column as the contract declares it. Its physical name is its type's {@code column}. */
public final class Property {
  final MappingReader section;
  private final String name;
  private final DeclaredType type;

  Property(MappingReader section, boolean datesHaveTimes) {
    KnownKeys.COLUMN.check(section);
    this.section = section;
    this.name = Nodes.text(section.require("name", "a column"), "name");
    Optional<LogicalType> logical =
        section
            .word("logicalType", LogicalType.WORDS)
            .map(LogicalType::named)
            .map(
                word ->
                    word == LogicalType.DATE && datesHaveTimes
                        ? LogicalType.DATE_OR_TIMESTAMP
                        : word);
    this.type =
        new DeclaredType(
            Expectations.column(section.text("physicalName").orElse(name)).toString(),
            logical,
            section.text("physicalType").filter(text -> !text.isBlank()).map(PhysicalType::parse));
  }

  public String name() {
    return name;
  }

  public Optional<String> id() {
    return section.text("id");
  }

  /** The name in the database. */
  public String column() {
    return type.column();
  }

  public DeclaredType type() {
    return type;
  }

  public boolean isRequired() {
    return section.flag("required") || section.flag("primaryKey");
  }

  public boolean isSensitive() {
    return Sensitivity.isMarked(section);
  }

  Column checks() {
    return Expectations.column(column());
  }

  /** The zone of a date or timestamp's values, if it names one. */
  Optional<ZoneId> zone() {
    return section
        .section("logicalTypeOptions")
        .read("defaultTimezone", Nodes::zone)
        .map(ZoneId::normalized);
  }
}
