package dev.assay.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SnapshotOptionsTest {
  @Test
  void aTimeoutIsRoundedUpUnlessTheServerCouldNotHoldIt() {
    assertThat(options(Integer.MAX_VALUE - 1).timeoutMillis()).hasValue(2_147_483_647L);
    assertThat(options(Integer.MAX_VALUE).timeoutMillis()).isEmpty();
  }

  private static Snapshot.Options options(long millis) {
    return new Snapshot.Options(
        true, ZoneOffset.UTC, Optional.of(Duration.ofMillis(millis)), false);
  }
}
