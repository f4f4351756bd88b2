import org.jspecify.annotations.NullMarked;

/** Reports as JSON, JUnit XML, Markdown, HTML and OpenLineage facets. */
@NullMarked
module dev.assay.report {
  requires static com.google.errorprone.annotations;
  requires static dev.assay.history;
  requires static org.jspecify;
  requires transitive dev.assay;
  requires com.fasterxml.jackson.databind;
  requires com.samskivert.jmustache;
  requires java.xml;

  exports dev.assay.report;

  opens dev.assay.report.internal.html to
      com.samskivert.jmustache;
}
