package dev.assay.integration.trino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.addon.JdbcStatements;
import dev.assay.addon.SimpleDataSource;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * What Trino's coordinator recorded of some queries.
 *
 * @param busiestTask the most rows that any one task received from others
 */
record QueryStatistics(int queries, long rowsRead, long bytesExchanged, long busiestTask) {
  /** As happens by itself to a parent of more than 100 MB, which these tables do not reach. */
  private static final String NO_BROADCAST = "?sessionProperties=join_max_broadcast_table_size:1kB";

  /** Of the queries on the tpch catalog that the work sends. */
  static QueryStatistics of(String schema, Consumer<DataSource> work) throws Exception {
    String user = "u" + UUID.randomUUID();
    String url = TrinoCluster.url() + "/tpch/" + schema + NO_BROADCAST;
    work.accept(new SimpleDataSource(() -> DriverManager.getConnection(url, user, null)));
    List<String> ids;
    try (Connection connection = DriverManager.getConnection(url, "assay", null)) {
      ids =
          new JdbcStatements(connection)
              .rows(
                  "SELECT query_id FROM system.runtime.queries WHERE user = '%s'".formatted(user)
                      + " AND query LIKE '%FROM%' AND query NOT LIKE '%system.%'",
                  row -> row.getString(1));
    }
    long rows = 0;
    long bytes = 0;
    long busiest = 0;
    for (String id : ids) {
      JsonNode query = finalRecord(id);
      rows += query.required("queryStats").required("physicalInputPositions").asLong();
      bytes += bytes(query.required("queryStats").required("internalNetworkInputDataSize"));
      for (JsonNode tasks : query.findValues("tasks")) {
        for (JsonNode task : tasks) {
          busiest =
              Math.max(
                  busiest,
                  task.required("stats").required("internalNetworkInputPositions").asLong());
        }
      }
    }
    return new QueryStatistics(ids.size(), rows, bytes, busiest);
  }

  /** The workers' last figures arrive a moment after the last row. */
  private static JsonNode finalRecord(String id) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create(TrinoCluster.url().replace("jdbc:trino", "http") + "/v1/query/" + id))
            .header("X-Trino-User", "assay")
            .build();
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    for (int attempt = 0; attempt < 100; attempt++) {
      JsonNode query =
          new ObjectMapper()
              .readTree(client.send(request, HttpResponse.BodyHandlers.ofString()).body());
      if (query.required("finalQueryInfo").asBoolean()) {
        return query;
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
    throw new IllegalStateException("query " + id + " has no final statistics");
  }

  private static long bytes(JsonNode size) {
    return Long.parseLong(size.asText().replaceFirst("B$", ""));
  }
}
