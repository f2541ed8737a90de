import java.nio.file.Path;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.configuration.helpers.SocketAddress;
import org.neo4j.harness.Neo4j;
import org.neo4j.harness.Neo4jBuilders;

/** A Neo4j on loopback that keeps its data in the given folder, prints its address, and runs until stdin ends. */
public class Server {
  public static void main(String[] args) throws Exception {
    try (Neo4j server = Neo4jBuilders.newInProcessBuilder(Path.of(args[0]))
        .withDisabledServer()
        .withConfig(BoltConnector.listen_address, new SocketAddress("127.0.0.1", 0))
        .withConfig(GraphDatabaseSettings.auth_enabled, true)
        .withConfig(GraphDatabaseSettings.auth_max_failed_attempts, 1000)
        .withConfig(GraphDatabaseSettings.udc_enabled, false)
        .withConfig(GraphDatabaseSettings.pagecache_memory, 512L << 20)
        .build()) {
      System.out.println(server.boltURI());
      System.in.readAllBytes();
    }
  }
}
