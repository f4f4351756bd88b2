module consumer {
  requires dev.assay.contracts;
  requires dev.assay.dbt;
  requires dev.assay.doctor;
  requires dev.assay.files;
  requires dev.assay.micrometer;
  requires dev.assay.explain;
  requires dev.assay.monitor;
  requires dev.assay.pipeline;
  requires dev.assay.profile;
  requires dev.assay.reconcile;
  requires dev.assay.report;
  requires dev.assay.studio;
}
