package dev.assay.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Passes TCP connections to a test database until it is told to fall silent, as a dead network
 * does.
 */
public final class SilencingProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 16, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final TestDatabase database;
  private final URI server;
  private volatile boolean silent;

  public SilencingProxy(TestDatabase database) throws IOException {
    this.database = database;
    this.server = URI.create(database.url().substring("jdbc:".length()));
    Relay.inBackground(this::accept);
  }

  /** The database's owner, by way of this proxy, with more properties for the driver. */
  public Login login(String properties) {
    String url =
        database.url().replace(":" + server.getPort() + "/", ":" + listener.getLocalPort() + "/");
    return Login.of(
        url + (properties.isEmpty() ? "" : url.contains("?") ? "&" : "?") + properties,
        database.user(),
        database.password());
  }

  /** From now on, bytes are taken and never delivered. */
  public void silence() {
    silent = true;
  }

  private void accept() throws IOException {
    while (!listener.isClosed()) {
      Socket client = listener.accept();
      Socket backend = new Socket(server.getHost(), server.getPort());
      sockets.addAll(List.of(client, backend));
      Relay.inBackground(() -> forward(client, backend));
      Relay.inBackground(() -> forward(backend, client));
    }
  }

  private void forward(Socket from, Socket to) throws IOException {
    byte[] buffer = new byte[8_192];
    for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
      if (!silent) {
        to.getOutputStream().write(buffer, 0, read);
      }
    }
    if (!silent) {
      to.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
