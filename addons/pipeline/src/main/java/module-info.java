import org.jspecify.annotations.NullMarked;

/** Publishes rows only if they are good. */
@NullMarked
module dev.assay.pipeline {
  requires static com.google.errorprone.annotations;
  requires static org.jspecify;
  requires transitive dev.assay;
  requires transitive dev.assay.history;
  requires org.slf4j;

  exports dev.assay.pipeline;
}
