import org.jspecify.annotations.NullMarked;

/** Runs, writes, edits and compares data contracts. Start at {@code Contract}. */
@NullMarked
@SuppressWarnings("module") // The studio is built after it.
module dev.assay.contracts {
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;
  requires transitive dev.assay;
  requires org.snakeyaml.engine;

  exports dev.assay.contracts;
  exports dev.assay.contracts.form to
      dev.assay.studio;

  opens dev.assay.contracts.form to
      com.fasterxml.jackson.databind;

  uses dev.assay.addon.CheckFormat;
}
