package dev.assay.contracts.internal.read;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.Remark;
import java.util.List;
import java.util.Optional;

/** A contract's name, version and tables, with their rules turned into checks. */
public record ParsedContract(
    String name,
    String version,
    List<ParsedContract.ParsedTable> tables,
    Optional<Remark> whyNotRunnable) {
  /**
   * One table.
   *
   * @param suites one for each time zone that its columns name
   * @param written the checks as they were read, with any that repeat
   */
  public record ParsedTable(
      SchemaObject object, List<Suite> suites, List<Check> written, TableResolver tables) {
    public List<Check> checks() {
      return suites.stream().flatMap(suite -> suite.checks().stream()).toList();
    }

    /** The first suite, whose source and scope all of them share. */
    public Suite suite() {
      return suites.get(0);
    }
  }

  public List<Suite> suites() {
    return tables.stream().flatMap(table -> table.suites().stream()).toList();
  }
}
