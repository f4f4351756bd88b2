package dev.assay.redshift;

import dev.assay.support.OnStandIn;
import dev.assay.support.RedshiftDatabase;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

/** For quick tests: they share one database, in which each class has a schema of its own. */
abstract class OnSharedStandIn extends OnStandIn {
  private static final Set<String> SCHEMAS = new HashSet<>();
  private static @Nullable RedshiftDatabase shared;

  @Override
  protected RedshiftDatabase open() {
    return shared();
  }

  /** The database outlives the test. */
  @Override
  @AfterEach
  protected void dropDatabase() {}

  /** Creates a schema that every user may use, and fills it, unless an earlier test has. */
  void once(String schema, Runnable fill) {
    if (SCHEMAS.add(schema)) {
      database.execute("CREATE SCHEMA " + schema, "GRANT USAGE ON SCHEMA " + schema + " TO PUBLIC");
      fill.run();
    }
  }

  private static synchronized RedshiftDatabase shared() {
    if (shared == null) {
      shared = RedshiftDatabase.lasting();
      shared.ignoreTrailingBlanks();
    }
    return shared;
  }
}
