package dev.assay.examples.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class TaxiMonthsTest {

  /** By plain SQL, 7 and 15 fares are negative, and 8 and 10 trips end as they start. */
  @Test
  void quarantinesTheBadTripsAndAnnouncesFebruarysPassengerCounts() throws SQLException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();

    TaxiMonths.run(Fixtures.path("taxi"), new PrintStream(printed, true, UTF_8));

    assertThat(printed.toString(UTF_8).lines())
        .containsExactly(
            "QUARANTINED trips (staged): fare_amount at least 0: 7 rows (0.07%); the load published, with the failing rows held back in the quarantine",
            "QUARANTINED trips (staged): ends after it starts: 8 rows (0.08%); the load published, with the failing rows held back in the quarantine",
            "2019-01: 10,000 staged: 9,985 inserted, 0 updated, 15 held back; 0 deleted",
            "WARNING trips (staged): passenger_count between 1 and 6: 1,579 rows (15.8%)",
            "2019-02: 10,000 staged: 9,975 inserted, 0 updated, 25 held back; 0 deleted",
            "40 blocking violations");
  }
}
