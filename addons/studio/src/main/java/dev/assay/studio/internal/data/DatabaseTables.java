package dev.assay.studio.internal.data;

import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.pipeline.history.History;
import dev.assay.profile.TableBrowser;
import dev.assay.sql.TableName;
import dev.assay.studio.internal.http.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The tables of a database. Each call connects anew, so a lost database only has to come back. */
public record DatabaseTables(Validator validator) implements Tables {

  @Override
  public String kind() {
    return "database";
  }

  @Override
  public List<TableName> list(Job job) {
    return TableBrowser.on(job.control(validator)).tables();
  }

  @Override
  public <T> T read(List<Suite> suites, Job job, Function<Reading, T> work) {
    Validator own = job.control(validator);
    return work.apply(
        new Reading(
            own, List.of(), table -> false, (part, setup) -> setup.apply(own).validate(part)));
  }

  @Override
  public ValidationReport validate(List<Suite> suites, Optional<History> history, Job job) {
    return history.isPresent()
        ? history.get().withoutCancelledRuns().validate(job.control(validator), suites, 1).report()
        : job.control(validator).validate(suites);
  }
}
