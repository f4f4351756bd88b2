package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.addon.SimpleDataSource;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

class ConnectionPoolTest {
  @Test
  void lendsALiveConnectionAgainToOneAtATimeAndClosesAllInTheEnd() throws SQLException {
    try (TestDatabase database = Engine.POSTGRES.create()) {
      List<Connection> opened = new ArrayList<>();
      DataSource source =
          new SimpleDataSource(
              () -> {
                opened.add(database.connect());
                return opened.get(opened.size() - 1);
              });
      Connection late;
      try (ConnectionPool pool = new ConnectionPool()) {
        pool.borrow(source).close();
        pool.borrow(source).close();
        assertThat(opened).hasSize(1);

        database.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");
        late = pool.borrow(source);
        assertThat(late.isValid(5)).isTrue();
        pool.borrow(source).close();
        assertThat(opened).hasSize(3);
      }
      late.close();

      for (Connection connection : opened) {
        assertThat(connection.isClosed()).isTrue();
      }
    }
  }

  @Test
  void aConnectionThatComesBackInATransactionIsNotLentAgain() throws SQLException {
    try (TestDatabase database = Engine.H2.create();
        ConnectionPool pool = new ConnectionPool()) {
      try (Connection first = pool.borrow(database.dataSource())) {
        first.setAutoCommit(false);
      }

      try (Connection second = pool.borrow(database.dataSource())) {
        assertThat(second.getAutoCommit()).isTrue();
      }
    }
  }
}
