import io.trino.plugin.memory.MemoryPlugin;
import io.trino.plugin.tpch.TpchPlugin;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.TestingSession;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Runs a Trino of three nodes on the loopback address, until its standard input ends. The arguments
 * are the file of access rules, and the file to write its JDBC URL to.
 *
 * <p>It is launched from source, so that one file serves any version of Trino.
 */
final class Cluster {
  private Cluster() {}

  public static void main(String[] arguments) {
    try {
      DistributedQueryRunner cluster =
          DistributedQueryRunner.builder(TestingSession.testSessionBuilder().build())
              .setSystemAccessControl("file", Map.of("security.config-file", arguments[0]))
              // Thousands of small queries would otherwise fill the heap with their statistics.
              .setExtraProperties(Map.of("task.info.max-age", "20s", "query.max-history", "30"))
              .build();
      cluster.installPlugin(new MemoryPlugin());
      cluster.installPlugin(new TpchPlugin());
      cluster.createCatalog("memory", "memory", Map.of("memory.splits-per-node", "1"));
      // A lake's files are not laid out by a key, which would spare its checks the exchange.
      cluster.createCatalog(
          "tpch",
          "tpch",
          Map.of("tpch.splits-per-node", "2", "tpch.partitioning-enabled", "false"));
      String url = "jdbc:trino://" + cluster.getCoordinator().getAddress();
      Files.move(Files.writeString(Path.of(arguments[1] + ".new"), url), Path.of(arguments[1]));
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (Exception | LinkageError failure) {
      failure.printStackTrace();
    }
    // It holds nothing worth an orderly end, which takes many seconds.
    Runtime.getRuntime().halt(0);
  }
}
