package dev.assay.contracts.internal.read;

import static dev.assay.Expectations.columns;
import static dev.assay.addon.Signature.Group.MISSING;
import static dev.assay.addon.Signature.Group.TIME;
import static dev.assay.addon.Signature.Group.VALUES;

import dev.assay.RowExpectation;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.IpVersion;
import dev.assay.contracts.internal.checks.NotMissing;
import java.util.List;
import java.util.function.Function;

/** The row rules on presence, values and times. */
final class ValueKinds {
  static final List<Signature.Kind<Function<RuleCall, RowExpectation>>> KINDS =
      List.of(
          MISSING
              .onColumn("notNull", "is never empty (NULL)")
              .reads(call -> call.column().notNull()),
          MISSING
              .onColumn("notBlank", "is never empty or only blanks")
              .of(TypeFamily::isTextual)
              .reads(call -> call.column().notBlank()),
          MISSING
              .onColumn("notMissing", "is never empty or a placeholder")
              .with(Syntax.TEXTS, "Placeholders", "N/A")
              .reads(call -> NotMissing.of(call.name(), List.of(call.texts()))),
          MISSING
              .onColumn("isNull", "is always empty (NULL)")
              .reads(call -> call.column().isNull()),
          MISSING
              .onColumns("anyNotNull", "has a value, or one of some other columns has")
              .reads(call -> call.columns().anyNotNull()),
          MISSING
              .onColumns(
                  "exactlyOneNotNull", "is one of some columns, exactly one of which has a value")
              .reads(call -> call.columns().exactlyOneNotNull()),
          MISSING
              .onColumns("allOrNoneNull", "has a value exactly when some other columns have")
              .reads(call -> call.columns().allOrNoneNull()),
          VALUES
              .onColumn("in", "is one of a list")
              .with(Syntax.VALUES, "Allowed values", "")
              .reads(call -> call.column().in(call.values())),
          VALUES
              .onColumn("between", "is between")
              .of(Kinds::isOrdered)
              .with(Syntax.VALUE, "Least value", "0")
              .with(Syntax.VALUE, "Greatest value", "100")
              .reads(call -> call.column().between(call.value(), call.value())),
          VALUES
              .onColumn("atLeast", "is at least")
              .of(Kinds::isOrdered)
              .with(Syntax.OPERAND, "Least value", "0")
              .reads(call -> call.column().atLeast(call.operand())),
          VALUES
              .onColumn("atMost", "is at most")
              .of(Kinds::isOrdered)
              .with(Syntax.OPERAND, "Greatest value", "100")
              .reads(call -> call.column().atMost(call.operand())),
          VALUES
              .onColumn("greaterThan", "is greater than")
              .of(Kinds::isOrdered)
              .with(Syntax.OPERAND, "Value", "0")
              .reads(call -> call.column().greaterThan(call.operand())),
          VALUES
              .onColumn("lessThan", "is less than")
              .of(Kinds::isOrdered)
              .with(Syntax.OPERAND, "Value", "100")
              .reads(call -> call.column().lessThan(call.operand())),
          VALUES
              .onColumn("equalTo", "is equal to")
              .with(Syntax.OPERAND, "Value", "")
              .reads(call -> call.column().equalTo(call.operand())),
          VALUES
              .onColumn("notEqualTo", "is not equal to")
              .with(Syntax.OPERAND, "Value", "")
              .reads(call -> call.column().notEqualTo(call.operand())),
          VALUES
              .onColumn("notIn", "is none of a list")
              .with(Syntax.VALUES, "Forbidden values", "")
              .reads(call -> call.column().notIn(call.values())),
          VALUES
              .onColumn("decimalPlacesAtMost", "has a limited number of decimal places")
              .of(TypeFamily::isNumber)
              .with(Syntax.COUNT, "Greatest number of places", "2")
              .reads(call -> call.column().decimalPlacesAtMost(call.count())),
          VALUES
              .onColumn("multipleOf", "is a multiple of")
              .of(TypeFamily::isNumber)
              .with(Syntax.NUMBER, "Step", "0.05")
              .reads(call -> call.column().multipleOf(call.number())),
          VALUES
              .onColumn("finite", "is neither NaN nor infinite")
              .of(TypeFamily::isNumber)
              .reads(call -> call.column().finite()),
          VALUES
              .onColumn("sumOf", "is the sum of other columns")
              .of(TypeFamily::isNumber)
              .with(Syntax.COLUMNS, "Columns to add", "")
              .with(Syntax.NUMBER, "Allowed difference", "0.01")
              .reads(call -> call.column().sumOf(columns(call.texts()), call.number())),
          VALUES
              .onColumn("sumOfPresent", "is the sum of other columns, with empty ones as 0")
              .of(TypeFamily::isNumber)
              .with(Syntax.COLUMNS, "Columns to add", "")
              .with(Syntax.NUMBER, "Allowed difference", "0.01")
              .reads(call -> call.column().sumOfPresent(columns(call.texts()), call.number())),
          VALUES
              .onColumn("ipVersion", "is a network address of one IP version")
              .of(TypeFamily.OTHER::equals)
              .with(Syntax.COUNT, "Version, 4 or 6", "4")
              .reads(call -> IpVersion.of(call.name(), call.count())),
          TIME.onColumn("notInFuture", "is not in the future")
              .of(TypeFamily::isPointInTime)
              .reads(call -> call.column().notInFuture()),
          TIME.onColumn("notOlderThan", "is never older than")
              .of(TypeFamily::isPointInTime)
              .with(Syntax.DURATION, "Greatest age", "90d")
              .reads(call -> call.column().notOlderThan(call.duration())),
          TIME.onColumn("within", "is close in time to another column")
              .of(TypeFamily::isPointInTime)
              .with(Syntax.DURATION, "Greatest distance", "2d")
              .with(Syntax.OTHER_COLUMN, "Other column", "")
              .reads(call -> call.column().within(call.duration(), call.otherColumn())));

  private ValueKinds() {}
}
