package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.hasColumns;
import static dev.assay.Expectations.hasColumnsInOrder;
import static dev.assay.Expectations.tableExists;
import static dev.assay.addon.Signature.Group.STRUCTURE;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.SingleExpectation;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.DeclaredType;
import dev.assay.contracts.internal.checks.LogicalType;
import dev.assay.contracts.internal.checks.PhysicalType;
import dev.assay.sql.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The checks that read only the catalog. */
final class SchemaKinds {
  static final List<Signature.Kind<Function<RuleCall, SingleExpectation>>> KINDS =
      List.of(
          STRUCTURE.onColumn("exists", "exists").taking().reads(call -> call.column().exists()),
          STRUCTURE
              .onColumn("hasType", "has a type")
              .with(Syntax.TYPE_NAME, "Type", "varchar(20), or any integer")
              .taking()
              .reads(SchemaKinds::hasType),
          STRUCTURE
              .onColumn("isAbsent", "does not exist")
              .taking()
              .reads(call -> call.column().isAbsent()),
          STRUCTURE
              .onColumn("declaredNotNull", "is declared NOT NULL")
              .taking()
              .reads(call -> call.column().declaredNotNull()),
          STRUCTURE
              .onColumns("declaredPrimaryKey", "is declared as the primary key")
              .taking()
              .reads(call -> call.columns().declaredPrimaryKey()),
          STRUCTURE
              .onColumns("declaredUnique", "is declared unique")
              .taking()
              .reads(call -> call.columns().declaredUnique()),
          STRUCTURE
              .onColumns("declaredReferences", "is declared as a foreign key")
              .with(Syntax.TABLE, "Table", "")
              .with(Syntax.PARENT_COLUMNS, "Columns of that table", "")
              .taking()
              .reads(SchemaKinds::declaredReferences),
          STRUCTURE
              .onColumn("hasLogicalType", "has a logical type")
              .notOffered()
              .withChoice(Syntax.CHOICE, "Type", LogicalType.class)
              .taking()
              .reads(SchemaKinds::hasLogicalType),
          STRUCTURE
              .onColumn("hasPhysicalType", "has a physical type")
              .notOffered()
              .with(Syntax.TEXT, "Type", "varchar(20)")
              .taking()
              .reads(SchemaKinds::hasPhysicalType),
          STRUCTURE.alone("tableExists", "the table exists").taking().reads(call -> tableExists()),
          STRUCTURE
              .alone("hasColumns", "the table has exactly these columns")
              .with(Syntax.COLUMNS, "Columns", "")
              .taking()
              .reads(call -> hasColumns(call.texts())),
          STRUCTURE
              .alone("hasColumnsInOrder", "the table has exactly these columns, in order")
              .with(Syntax.COLUMNS, "Columns", "")
              .taking()
              .reads(call -> hasColumnsInOrder(call.texts())));

  private SchemaKinds() {}

  private static Check declaredReferences(RuleCall call) {
    Map<String, Function<RuleCall, TableName>> table = Map.of("table", RuleCall::table);
    TableName parent = call.call().invoke("parent", table);
    return call.columns().declaredReferences(parent.toString(), call.texts());
  }

  private static SingleExpectation hasType(RuleCall call) {
    Map<String, Function<RuleCall, TypeFamily>> family =
        Map.of("typeFamily", inner -> inner.constant(inner.next(), TypeFamily.class));
    return call.nextIsCall()
        ? call.column().hasType(call.call().<TypeFamily>invoke("type", family))
        : call.column().hasType(call.text());
  }

  private static Check hasLogicalType(RuleCall call) {
    LogicalType type = call.constant(call.next(), LogicalType.class);
    return Expectations.check(new DeclaredType(call.name(), Optional.of(type), Optional.empty()));
  }

  private static Check hasPhysicalType(RuleCall call) {
    PhysicalType type = PhysicalType.parse(call.text());
    return Expectations.check(new DeclaredType(call.name(), Optional.empty(), Optional.of(type)));
  }
}
