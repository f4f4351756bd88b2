import dev.assay.dialect.Dialect;
import dev.assay.trino.TrinoDialect;
import org.jspecify.annotations.NullMarked;

/** Assay's dialect for Trino. */
@NullMarked
module dev.assay.trino {
  requires static org.jspecify;
  requires transitive dev.assay;

  exports dev.assay.trino;

  provides Dialect with
      TrinoDialect;
}
