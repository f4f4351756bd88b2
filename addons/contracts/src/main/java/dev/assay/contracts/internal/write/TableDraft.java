package dev.assay.contracts.internal.write;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.sql.Source;
import dev.assay.sql.TableName;
import dev.assay.util.Arguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A suite that is to be written as a table.
 *
 * @param comments on its checks
 * @param descriptions of its columns by name, and of the table under the empty name
 */
public record TableDraft(
    Suite suite,
    List<TableColumn> columns,
    Map<Check, String> comments,
    Map<String, String> descriptions) {
  public static final String TABLE = "";

  /** Blank text changes nothing. */
  public TableDraft describe(String column, String text) {
    Map<String, String> more = new LinkedHashMap<>(descriptions);
    Arguments.prose(text, "description").ifPresent(prose -> more.put(column, prose));
    return new TableDraft(suite, columns, comments, more);
  }

  Optional<TableName> table() {
    return suite.source() instanceof Source.Named named
        ? Optional.of(named.name())
        : Optional.empty();
  }

  /** The standard's keys apply to a whole table, and other tools would take them so. */
  boolean isWholeTable() {
    return StandardRuleWriter.isWholeTable(suite);
  }
}
