package dev.assay.contracts.internal.read;

import static dev.assay.addon.Signature.Group.TEXT;

import dev.assay.Format;
import dev.assay.RowExpectation;
import dev.assay.addon.Signature;
import dev.assay.addon.Signature.Syntax;
import dev.assay.catalog.TypeFamily;
import dev.assay.contracts.internal.checks.MatchesEcma;
import java.util.List;
import java.util.function.Function;

/** The row rules on text. */
final class TextKinds {
  static final List<Signature.Kind<Function<RuleCall, RowExpectation>>> KINDS =
      List.of(
          TEXT.onColumn("hasFormat", "has a known format, such as email")
              .of(TypeFamily::isTextual)
              .withChoice(Syntax.CHOICE, "Format", Format.class)
              .reads(call -> call.column().hasFormat(call.constant(call.next(), Format.class))),
          TEXT.onColumn("matches", "matches a pattern")
              .of(TypeFamily::isTextual)
              .with(Syntax.PATTERN, "Pattern", "^[A-Z]{2}$")
              .reads(call -> call.column().matches(call.text())),
          TEXT.onColumn("lengthBetween", "has a length between")
              .of(TypeFamily::isTextual)
              .with(Syntax.COUNT, "Least length", "1")
              .with(Syntax.COUNT, "Greatest length", "80")
              .reads(call -> call.column().lengthBetween(call.count(), call.count())),
          TEXT.onColumn("lengthAtMost", "has a length of at most")
              .of(TypeFamily::isTextual)
              .with(Syntax.COUNT, "Greatest length", "80")
              .reads(call -> call.column().lengthAtMost(call.count())),
          TEXT.onColumn("lengthAtLeast", "has a length of at least")
              .of(TypeFamily::isTextual)
              .with(Syntax.COUNT, "Least length", "1")
              .reads(call -> call.column().lengthAtLeast(call.count())),
          TEXT.onColumn("trimmed", "has no blanks at either end")
              .of(TypeFamily::isTextual)
              .reads(call -> call.column().trimmed()),
          TEXT.onColumn("lowerCase", "is in lower case")
              .of(TypeFamily::isTextual)
              .reads(call -> call.column().lowerCase()),
          TEXT.onColumn("upperCase", "is in upper case")
              .of(TypeFamily::isTextual)
              .reads(call -> call.column().upperCase()),
          TEXT.onColumn("inIgnoringCase", "is one of a list, in any letter case")
              .of(TypeFamily::isTextual)
              .with(Syntax.TEXTS, "Allowed values", "paid")
              .reads(call -> call.column().inIgnoringCase(call.texts())),
          TEXT.onColumn("notInIgnoringCase", "is none of a list, in any letter case")
              .of(TypeFamily::isTextual)
              .with(Syntax.TEXTS, "Forbidden values", "test")
              .reads(call -> call.column().notInIgnoringCase(call.texts())),
          TEXT.onColumn("doesNotMatch", "does not match a pattern")
              .of(TypeFamily::isTextual)
              .with(Syntax.PATTERN, "Pattern", "[<>]")
              .reads(call -> call.column().doesNotMatch(call.text())),
          TEXT.onColumn("matchesIgnoringCase", "matches a pattern, in any letter case")
              .of(TypeFamily::isTextual)
              .with(Syntax.PATTERN, "Pattern", "^ord-")
              .reads(call -> call.column().matchesIgnoringCase(call.text())),
          TEXT.onColumn("doesNotMatchIgnoringCase", "does not match a pattern, in any letter case")
              .of(TypeFamily::isTextual)
              .with(Syntax.PATTERN, "Pattern", "^test")
              .reads(call -> call.column().doesNotMatchIgnoringCase(call.text())),
          TEXT.onColumn("matchesNative", "matches a pattern in the database's own syntax")
              .of(TypeFamily::isTextual)
              .with(Syntax.PATTERN, "Pattern", "^[[:alpha:]]+$")
              .reads(call -> call.column().matchesNative(call.text())),
          TEXT.onColumn("matchesEcma", "matches a pattern in JavaScript's syntax")
              .of(TypeFamily::isTextual)
              .notOffered()
              .with(Syntax.PATTERN, "Pattern", "^.+@.+$")
              .reads(call -> MatchesEcma.of(call.name(), call.text())),
          TEXT.onColumn("fitsInBytes", "fits in a number of bytes")
              .of(TypeFamily::isTextual)
              .with(Syntax.COUNT, "Number of bytes", "256")
              .reads(call -> call.column().fitsInBytes(call.count())),
          TEXT.onColumn("parsesAsInteger", "can be read as a whole number")
              .of(TypeFamily.TEXT::equals)
              .reads(call -> call.column().parsesAsInteger()),
          TEXT.onColumn("parsesAsDecimal", "can be read as a decimal number")
              .of(TypeFamily.TEXT::equals)
              .with(Syntax.COUNT, "Number of digits", "10")
              .with(Syntax.COUNT, "Number of decimal places", "2")
              .reads(call -> call.column().parsesAsDecimal(call.count(), call.count())),
          TEXT.onColumn("parsesAsDate", "can be read as a date")
              .of(TypeFamily.TEXT::equals)
              .with(Syntax.TEXT, "Date format", "yyyy-MM-dd")
              .reads(call -> call.column().parsesAsDate(call.text())),
          TEXT.onColumn("parsesAsTimestamp", "can be read as a date and time")
              .of(TypeFamily.TEXT::equals)
              .with(Syntax.TEXT, "Date and time format", "yyyy-MM-dd HH:mm:ss")
              .reads(call -> call.column().parsesAsTimestamp(call.text())),
          TEXT.onColumn("parsesAsBoolean", "can be read as true or false")
              .of(TypeFamily.TEXT::equals)
              .reads(call -> call.column().parsesAsBoolean()));

  private TextKinds() {}
}
