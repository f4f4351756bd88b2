import org.jspecify.annotations.NullMarked;

/** Builds and runs contracts in the browser. Start at {@code Studio}. */
@NullMarked
module dev.assay.studio {
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;
  requires transitive dev.assay;
  requires transitive dev.assay.files;
  requires transitive dev.assay.history;
  requires com.fasterxml.jackson.databind;
  requires dev.assay.contracts;
  requires dev.assay.explain;
  requires dev.assay.profile;
  requires dev.assay.report;
  requires io.github.javadiffutils;
  requires io.javalin;

  exports dev.assay.studio;

  opens dev.assay.studio.internal.api to
      com.fasterxml.jackson.databind;
  opens dev.assay.studio.internal.http to
      com.fasterxml.jackson.databind;
}
