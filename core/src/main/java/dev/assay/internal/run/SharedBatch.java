package dev.assay.internal.run;

import dev.assay.addon.Database;
import dev.assay.dialect.SharedSnapshot;
import dev.assay.dialect.Statements;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** A batch that either the run's own connection or a {@link Follower} answers. */
final class SharedBatch {
  private final String sql;
  private final String fingerprint;
  private final Database.Work<ResultCollector> reading;
  private final AtomicBoolean claimed = new AtomicBoolean();
  private final CompletableFuture<Optional<ResultCollector>> answer = new CompletableFuture<>();

  SharedBatch(String sql, String fingerprint, Database.Work<ResultCollector> reading) {
    this.sql = sql;
    this.fingerprint = fingerprint;
    this.reading = reading;
  }

  /** True for the first connection that asks. */
  boolean claim() {
    return claimed.compareAndSet(false, true);
  }

  /** Answers on a follower's connection, and says whether it could. */
  boolean answerOn(Statements statements, SharedSnapshot snapshot) throws SQLException {
    Optional<ResultCollector> sound = Optional.empty();
    try {
      if (snapshot.fingerprint(sql, statements).equals(Optional.of(fingerprint))) {
        ResultCollector read = reading.run(statements);
        sound = snapshot.isStale(statements) ? Optional.empty() : Optional.of(read);
      }
      return sound.isPresent();
    } finally {
      answer.complete(sound);
    }
  }

  /** Completes with nothing if the follower that claimed the batch gives it back. */
  CompletableFuture<Optional<ResultCollector>> answer() {
    return answer;
  }
}
