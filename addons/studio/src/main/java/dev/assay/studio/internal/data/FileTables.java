package dev.assay.studio.internal.data;

import dev.assay.AssayException;
import dev.assay.Suite;
import dev.assay.ValidationReport;
import dev.assay.files.FileDatabase;
import dev.assay.files.FileValidator;
import dev.assay.pipeline.history.History;
import dev.assay.pipeline.history.UnrecordedRunException;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.studio.internal.http.Job;
import dev.assay.util.Lists;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Files as tables. They are parsed once, and again when they or the types that are wanted change.
 */
public final class FileTables implements Tables {
  private final FileValidator files;
  private @Nullable Parsed latest;

  /** Files that stay open until the last of their users is done. */
  private static final class Parsed {
    final FileDatabase database;
    final List<String> notes;
    private final AtomicInteger users = new AtomicInteger(1);

    Parsed(FileDatabase database) {
      this.database = database;
      this.notes = database.notes();
    }

    void release() {
      if (users.decrementAndGet() == 0) {
        database.close();
      }
    }
  }

  public FileTables(FileValidator files) {
    this.files = files;
  }

  @Override
  public String kind() {
    return "files";
  }

  @Override
  public List<TableName> list(Job job) {
    return files.tables();
  }

  @Override
  public <T> T read(List<Suite> suites, Job job, Function<Reading, T> work) {
    Parsed parsed = acquireAllOrFirst(suites, job);
    try {
      return work.apply(
          new Reading(
              job.control(parsed.database.validatorOfReadableRows()),
              Lists.plus(standIns(suites.get(0)), parsed.notes),
              parsed.database::isText,
              (part, setup) ->
                  parsed.database.validate(part, plain -> setup.apply(job.control(plain)))));
    } finally {
      parsed.release();
    }
  }

  @Override
  public ValidationReport validate(List<Suite> suites, Optional<History> history, Job job) {
    job.report("reading the files");
    ValidationReport report = files.withValidator(job::control).validate(suites);
    if (history.isPresent() && !job.isCancelled()) {
      try {
        history.get().record(report);
      } catch (AssayException failure) {
        throw new UnrecordedRunException(failure, report);
      }
    }
    return report;
  }

  private Parsed acquireAllOrFirst(List<Suite> suites, Job job) {
    try {
      return acquire(suites, job);
    } catch (IllegalArgumentException oneHasNoFile) {
      return acquire(
          suites.stream().filter(suite -> suite.source().equals(suites.get(0).source())).toList(),
          job);
    }
  }

  /** A single file stands for any table, which is worth saying in a folder of many contracts. */
  private List<String> standIns(Suite shown) {
    return shown.source() instanceof Source.Named named
            && files.tables().stream()
                .noneMatch(file -> file.table().equalsIgnoreCase(named.name().table()))
        ? List.of(
            "No file is named after %s, so the file %s stands for it."
                .formatted(shown.name(), files.tables().get(0)))
        : List.of();
  }

  private synchronized Parsed acquire(List<Suite> suites, Job job) {
    if (job.isCancelled()) {
      // It waited for its turn, and would now discard the tables that a newer request wants.
      throw new AssayException("reading the files was cancelled");
    }
    Parsed parsed = latest;
    if (parsed == null || !parsed.database.isCurrentFor(suites)) {
      close();
      job.report("reading the files");
      FileDatabase database = files.withValidator(job::control).open(suites);
      try {
        parsed = new Parsed(database);
      } catch (RuntimeException failure) {
        database.close();
        throw failure;
      }
      latest = parsed;
    }
    parsed.users.incrementAndGet();
    return parsed;
  }

  @Override
  public synchronized void close() {
    if (latest != null) {
      latest.release();
      latest = null;
    }
  }
}
