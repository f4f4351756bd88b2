package dev.assay.contracts.internal.read;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.Remark;
import java.util.List;
import java.util.Optional;

/**
 * What a contract says.
 *
 * @param whyNotRunnable why it cannot be run as it stands, if it cannot
 */
public record ParsedContract(
    String name, String version, List<ParsedContract.Part> parts, Optional<Remark> whyNotRunnable) {
  /**
   * One table.
   *
   * @param suites one for each time zone that its columns name
   */
  public record Part(SchemaObject object, List<Suite> suites) {
    public List<Check> checks() {
      return suites.stream().flatMap(suite -> suite.checks().stream()).toList();
    }

    /** For what all its suites share. */
    public Suite suite() {
      return suites.get(0);
    }
  }

  public List<Suite> suites() {
    return parts.stream().flatMap(part -> part.suites().stream()).toList();
  }
}
