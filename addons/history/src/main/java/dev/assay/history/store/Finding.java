package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.Outcome;
import dev.assay.Status;
import dev.assay.history.session.Words;
import dev.assay.pipeline.history.Subject;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rule;
import java.util.List;
import java.util.function.Predicate;

/**
 * One check's result, and what it may change in the list of violations.
 *
 * @param stands whether the audited rows are now in the table; false for a load that was not
 *     published
 */
record Finding(Audit audit, ExpectationResult result, boolean stands) {
  String code() {
    return Words.fit(result.id(), Tables.CODE_BYTES);
  }

  /** A figure that was turned away or is of no rows would let the next bad one pass. */
  boolean isBaseline() {
    return stands && result.status() != Status.FAILED && !audit.result().isUnexpectedlyEmpty();
  }

  boolean sawEveryRow() {
    return stands && audit.sawEveryRow();
  }

  /** Where a failing row with a key now is: in the table, or only in a batch or a quarantine. */
  Subject subjectOfKeyedRows() {
    return audit.subject() == Subject.TABLE || (stands && result.outcome() != Outcome.FAIL)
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
        stands && audit.extent() != Audit.Extent.TABLE && result.failingRows().isPresent();
    return isOfBatch
        ? Words.digest(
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
  List<ListedViolations.Item> closable(List<ListedViolations.Item> items) {
    Predicate<Subject> closes =
        audit.subject() == Subject.TABLE
            ? subject -> stands && subject == Subject.TABLE
            : subject -> subject == Subject.STAGED ? stands || audit.isLogged() : repairsTable();
    return items.stream().filter(item -> closes.test(item.subject())).toList();
  }

  /**
   * A row that is unique in its batch may not be so in the table, and an added one replaces none.
   */
  private boolean repairsTable() {
    Rule rule = Audit.ruleOf(result);
    boolean judgesEachRowAlone =
        rule instanceof RowRule || rule.describe().kind().equals("references");
    return stands
        && (audit.extent() == Audit.Extent.TABLE
            || (audit.extent() == Audit.Extent.REPLACEMENT && judgesEachRowAlone));
  }
}
