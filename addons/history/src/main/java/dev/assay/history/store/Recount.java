package dev.assay.history.store;

import dev.assay.ExpectationResult;
import dev.assay.Validator;
import dev.assay.addon.Database;
import dev.assay.catalog.CheckException;
import dev.assay.sql.Select;
import dev.assay.sql.Source;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

/**
 * Holds the accepted keys against the failing rows as the validator sees them. The history's
 * connection may see others: it is outside the caller's transaction, or not on the same replica.
 */
record Recount(ExpectationResult result, String failingKeys, Set<ViolationBatch.Key> accepted) {

  /** By check id, the failing rows that are not accepted, where accepted ones could decide it. */
  static Map<String, Long> of(HistorySettings history, Validator validator, Audit audit) {
    List<ExpectationResult> failing = audit.results().stream().filter(FailingKeys::exist).toList();
    Map<String, Long> counts = new HashMap<>();
    if (!failing.isEmpty()) {
      // One connection after the other, since both may come from a pool of one.
      for (Recount recount : HistoryStore.use(history, store -> needed(store, audit, failing))) {
        counts.put(recount.result.id(), recount.fresh(validator, audit.zone()));
      }
    }
    return counts;
  }

  private static List<Recount> needed(
      HistoryStore store, Audit audit, List<ExpectationResult> failing) throws SQLException {
    List<Recount> recounts = new ArrayList<>();
    for (ExpectationResult result : failing) {
      FailingKeys keys = FailingKeys.of(store, audit, result);
      Set<ViolationBatch.Key> accepted = keys.accepted();
      long fewestFresh = Math.max(0, result.failingRows().orElseThrow() - accepted.size());
      if (!accepted.isEmpty()
          && result.expectation().tolerance().allows(fewestFresh, result.checkedRows().orElse(0))) {
        recounts.add(new Recount(result, keys.all(), accepted));
      }
    }
    return recounts;
  }

  private long fresh(Validator validator, ZoneId zone) {
    try {
      return validator.inspect(zone, this::count);
    } catch (CheckException unproved) {
      return result.failingRows().orElseThrow();
    }
  }

  private long count(Database database) {
    LongAdder fresh = new LongAdder();
    database.forEachRow(
        Select.allOf(new Source.Query(failingKeys)),
        row ->
            fresh.add(
                accepted.contains(
                        new ViolationBatch.Key(row.value(0).map(Object::toString), row.count(1)))
                    ? 0
                    : 1));
    return fresh.sum();
  }
}
