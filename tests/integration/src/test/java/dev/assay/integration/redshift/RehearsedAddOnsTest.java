package dev.assay.integration.redshift;

import dev.assay.redshift.S3Copy;
import dev.assay.support.RedshiftDatabase;
import dev.assay.support.ScratchSchema;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;

/** The live run of the add-ons, on the stand-in and through each driver. */
class RehearsedAddOnsTest {
  @Nested
  class AmazonsDriver extends Rehearsal {
    @Override
    ScratchSchema schemaIn(RedshiftDatabase database) {
      return ScratchSchema.in(database);
    }
  }

  @Nested
  class PostgresDriver extends Rehearsal {
    @Override
    ScratchSchema schemaIn(RedshiftDatabase database) {
      return ScratchSchema.throughPostgresDriver(database);
    }
  }

  abstract static class Rehearsal extends AddOnsContract {
    private RedshiftDatabase database;

    abstract ScratchSchema schemaIn(RedshiftDatabase database);

    @Override
    ScratchSchema createSchema() {
      database = RedshiftDatabase.create();
      database.ignoreTrailingBlanks();
      return schemaIn(database);
    }

    @Override
    Optional<String> externalTable() {
      if (database.count("SELECT COUNT(to_regclass('public.events'))") == 0) {
        database.execute("CREATE TABLE events AS SELECT 1 AS id, DATE '2026-01-02' AS day");
        database.markExternal("events", "day");
      }
      return Optional.of("public.events");
    }

    @Override
    Optional<S3Copy> csvOf(List<String> lines) {
      database.putInS3("s3://lake/amounts", String.join("\n", lines));
      return Optional.of(S3Copy.csv("s3://lake/amounts"));
    }

    @AfterAll
    @Override
    void drop() {
      super.drop();
      if (database != null) {
        database.close();
      }
    }
  }
}
