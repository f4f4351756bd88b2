package dev.assay.studio.internal.data;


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
    return work.apply(new Reading(job.control(validator), List.of(), table -> false));
  }

  @Override
  public ValidationReport validate(List<Suite> suites, Optional<History> history, Job job) {
    return history.isPresent()
        ? history.get().withoutCancelledRuns().validate(job.control(validator), suites, 1).report()
        : job.control(validator).validate(suites);
  }
}
