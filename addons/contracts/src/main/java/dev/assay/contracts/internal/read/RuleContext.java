package dev.assay.contracts.internal.read;

import dev.assay.contracts.internal.yaml.Node;
import java.util.List;
import java.util.Optional;

/** The table, and perhaps the column, that a rule stands under. */
record RuleContext(TableResolver tables, SchemaObject object, Optional<Property> property) {
  RuleContext of(Property column) {
    return new RuleContext(tables, object, Optional.of(column));
  }

  List<String> columns() {
    return property.map(Property::column).stream().toList();
  }

  Property requireColumn(Node rule) {
    return property.orElseThrow(
        () -> new ReadException(rule, rule.data() + " needs a column; move the rule under one"));
  }
}
