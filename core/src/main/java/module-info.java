import org.jspecify.annotations.NullMarked;

/** Checks data where it lives. Start at {@code dev.assay.Expectations}. */
@NullMarked
@SuppressWarnings("module") // The add-ons that it names are built after it.
module dev.assay {
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;
  requires transitive java.sql;
  requires org.slf4j;

  exports dev.assay;
  exports dev.assay.catalog;
  exports dev.assay.dialect;
  exports dev.assay.regex;
  exports dev.assay.rule;
  exports dev.assay.sql;
  exports dev.assay.write;

  // These are shared among Assay's own modules, and are no promise to anyone else.
  exports dev.assay.addon to
      dev.assay.contracts,
      dev.assay.doctor,
      dev.assay.explain,
      dev.assay.files,
      dev.assay.history,
      dev.assay.monitor,
      dev.assay.pipeline,
      dev.assay.profile,
      dev.assay.reconcile,
      dev.assay.redshift,
      dev.assay.report,
      dev.assay.studio,
      dev.assay.testkit;
  exports dev.assay.text to
      dev.assay.contracts,
      dev.assay.dbt,
      dev.assay.doctor,
      dev.assay.duckdb,
      dev.assay.explain,
      dev.assay.files,
      dev.assay.history,
      dev.assay.monitor,
      dev.assay.pipeline,
      dev.assay.postgres,
      dev.assay.profile,
      dev.assay.reconcile,
      dev.assay.redshift,
      dev.assay.report,
      dev.assay.studio,
      dev.assay.testkit;
  exports dev.assay.util to
      dev.assay.contracts,
      dev.assay.dbt,
      dev.assay.doctor,
      dev.assay.duckdb,
      dev.assay.h2,
      dev.assay.explain,
      dev.assay.files,
      dev.assay.history,
      dev.assay.monitor,
      dev.assay.pipeline,
      dev.assay.postgres,
      dev.assay.profile,
      dev.assay.reconcile,
      dev.assay.redshift,
      dev.assay.report,
      dev.assay.studio,
      dev.assay.testkit;

  uses dev.assay.dialect.Dialect;
}
