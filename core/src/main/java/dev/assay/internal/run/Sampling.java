package dev.assay.internal.run;

import dev.assay.Sample;
import dev.assay.internal.plan.Listing;
import dev.assay.internal.plan.PlannedCheck;
import dev.assay.sql.Select;
import java.util.ArrayList;
import java.util.List;

/** Reads a few of each failing check's rows, in the snapshot that counted them. */
final class Sampling {
  private final Session session;
  private final Budget budget;
  private final Answers answers;

  Sampling(Session session, Budget budget, Answers answers) {
    this.session = session;
    this.budget = budget;
    this.answers = answers;
  }

  List<Sample> samples(PlannedCheck check, long failingRows) {
    // Asking for no more rows than there are lets a search stop at the last.
    long wanted = Math.min(session.options().samples, failingRows);
    Listing listing = check.listing().orElse(null);
    if (wanted == 0 || listing == null || listing.sampled().isEmpty()) {
      return List.of();
    }
    return answers
        .rowLocators(listing.rows())
        .map(
            rowLocators ->
                read(
                    listing
                        .samplesAt(session.dialect().strategy().rowsAt(rowLocators))
                        .limit(wanted),
                    listing))
        .filter(located -> located.size() == wanted)
        .orElseGet(() -> read(listing.samples().limit(wanted), listing));
  }

  private List<Sample> read(Select select, Listing listing) {
    Script script = Script.of(select, List.of(), session.dialect().syntax());
    budget.spend(script.query().sql());
    List<Sample> samples = new ArrayList<>();
    script.run(session, Fetching.AT_ONCE, row -> samples.add(listing.sample(row)));
    return samples;
  }
}
