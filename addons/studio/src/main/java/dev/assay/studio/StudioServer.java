package dev.assay.studio;

import dev.assay.pipeline.history.History;
import dev.assay.studio.internal.api.Drafts;
import dev.assay.studio.internal.api.EditApi;
import dev.assay.studio.internal.api.FolderApi;
import dev.assay.studio.internal.api.HistoryApi;
import dev.assay.studio.internal.api.ProfileApi;
import dev.assay.studio.internal.api.RunApi;
import dev.assay.studio.internal.api.TableApi;
import dev.assay.studio.internal.data.Tables;
import dev.assay.studio.internal.folder.ContractFolder;
import dev.assay.studio.internal.http.Endpoints;
import dev.assay.studio.internal.http.Outputs;
import dev.assay.studio.internal.http.WebServer;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A running {@link Studio}. */
public final class StudioServer implements AutoCloseable {
  private final Tables tables;
  private final UnaryOperator<String> messages;
  private final Outputs outputs = new Outputs();
  private final WebServer web;

  StudioServer(Tables tables, UnaryOperator<String> messages) {
    this.tables = tables;
    this.messages = messages;
    this.web = new WebServer(outputs, messages);
  }

  void start(ContractFolder folder, Optional<History> history, int port) {
    Endpoints api = web.endpoints();
    Drafts drafts = new Drafts(folder);
    new FolderApi(folder, tables.kind(), history.isPresent()).addTo(api);
    new TableApi(drafts, tables).addTo(api);
    new ProfileApi(drafts, tables).addTo(api);
    new EditApi(drafts).addTo(api);
    new RunApi(drafts, tables, history, outputs, messages).addTo(api);
    new HistoryApi(history, outputs).addTo(api);
    web.start(port);
  }

  Path temporaryFolder() {
    return outputs.folder();
  }

  /**
   * The page's address. It holds the token, so whoever has it can read the data and edit the
   * contracts.
   */
  public URI address() {
    return web.address();
  }

  /**
   * An address that leads to the page once, to pass to a browser: other users can read a process's
   * arguments.
   */
  public URI singleUseAddress() {
    return web.singleUseAddress();
  }

  /** Stops the server and its queries, and deletes its temporary files. */
  @Override
  public void close() {
    try (outputs;
        tables) {
      web.close();
    }
  }
}
