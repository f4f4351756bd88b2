package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Status;
import dev.assay.history.session.Strings;
import dev.assay.pipeline.history.Subject;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rule;
import java.util.List;
import java.util.function.Predicate;

/**
 * One check's result, and what it may change in the list of violations.
 *
 * @param isInTable whether the audited rows are now in the table; false for a load that was not
 *     published
 */
record AuditedCheck(Audit audit, ExpectationResult result, boolean isInTable) {
  String code() {
    return Strings.truncate(result.id(), Tables.CODE_BYTES);
  }

  /** A figure that was turned away or is of no rows would let the next bad one pass. */
  boolean isBaseline() {
    return isInTable && result.status() != Status.FAILED && !audit.result().isUnexpectedlyEmpty();
  }

  boolean sawEveryRow() {
    return isInTable && audit.sawEveryRow();
  }

  /** Where a failing row with a key now is: in the table, or only in a batch or a quarantine. */
  Subject subjectOfKeyedRows() {
    return audit.subject() == Subject.TABLE || (isInTable && result.outcome() != Outcome.FAIL)
        ? Subject.TABLE
        : Subject.STAGED;
  }

  /**
   * Rows without a key can be told apart only by their number, so their items follow the latest
   * run. No later batch has those of a published one, which therefore get a scope of their own. A
   * retry has the same counts, and so the same scope.
   */
  String keylessScope() {
    boolean isOfBatch =
        isInTable && audit.extent() != Audit.Extent.TABLE && result.failingRows().isPresent();
    return isOfBatch
        ? Strings.digest(
            audit.historyKey().scope()
                + " "
                + audit.result().rows().orElse(0)
                + " "
                + result.failingRows().getAsLong())
        : audit.historyKey().scope();
  }

  /**
   * A clean table says nothing of a row that never reached it, nor a rejected batch of the table.
   */
  List<ViolationMatcher.Item> closable(List<ViolationMatcher.Item> items) {
    Predicate<Subject> closes =
        audit.subject() == Subject.TABLE
            ? subject -> isInTable && subject == Subject.TABLE
            : subject -> subject == Subject.STAGED ? isInTable || audit.isLogged() : repairsTable();
    return items.stream().filter(item -> closes.test(item.subject())).toList();
  }

  /**
   * A row that is unique in its batch may not be so in the table, and an added one replaces none.
   */
  private boolean repairsTable() {
    Rule rule = Audit.ruleOf(result);
    boolean judgesEachRowAlone =
        rule instanceof RowRule || rule.describe().kind().equals("references");
    return isInTable
        && (audit.extent() == Audit.Extent.TABLE
            || (audit.extent() == Audit.Extent.REPLACEMENT && judgesEachRowAlone));
  }
}
