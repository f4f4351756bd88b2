package dev.assay.reconcile.internal;

import dev.assay.rule.Description;
import dev.assay.rule.Verdict;
import dev.assay.text.Text;
import java.util.List;

/** The hashes of all rows add up to the same number. */
public record SameChecksum() implements Total {
  @Override
  public Description describe() {
    return Description.of("sameChecksum", List.of(), "same checksum");
  }

  @Override
  public Tally tally(Sides sides) {
    List<Pair> columns = sides.compared();
    return Tally.of(
        sides,
        side -> Digest.sum(Digest.of(columns, side, sides).number()),
        (source, target) -> {
          boolean same = Range.sum(source, Tally.VALUE).equals(Range.sum(target, Tally.VALUE));
          return Verdict.of(
              same,
              "%s over %s; %s"
                  .formatted(
                      same ? "equal" : "different",
                      Text.count(columns.size(), "column"),
                      Tally.compared(source.count(Tally.ROWS), target.count(Tally.ROWS), "row")));
        });
  }
}
