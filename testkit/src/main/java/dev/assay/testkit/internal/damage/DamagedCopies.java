package dev.assay.testkit.internal.damage;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.catalog.TableColumn;
import dev.assay.rule.BadRows;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import dev.assay.sql.Expr;
import dev.assay.sql.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Queries that each give a table's rows, with a few of those in scope damaged. */
public record DamagedCopies(String intact, List<DamagedCopies.Copy> damaged) {
  /** The query for one copy. Its description is as in "NULL in email" and "doubled row". */
  public record Copy(Damage damage, String description, String sql) {}

  /** Looks at the table to choose the damage that suits each column. */
  public static DamagedCopies of(Database database, Suite suite, int rowsToDamage) {
    Rows rows = database.rows(suite);
    List<Field> fields =
        rows.table().columns().stream()
            .filter(TableColumn::readable)
            .map(column -> new Field(column, rows.zone()))
            .toList();
    CopyQueries queries = new CopyQueries(rows.select(List.of()), fields, rowsToDamage);
    Syntax syntax = database.dialect().syntax();
    String intact = queries.intact().sql(syntax);
    List<Copy> damaged = new ArrayList<>();
    damaged.add(
        new Copy(Damage.DOUBLED_ROW, Damage.DOUBLED_ROW.label(), queries.doubling().sql(syntax)));
    if (fields.stream().anyMatch(field -> field.family().isPointInTime())) {
      damaged.add(new Copy(Damage.STALE, Damage.STALE.label(), intact));
    }
    Map<String, ColumnValues> parents = parents(database, suite, rows);
    for (Field field : fields) {
      Optional<ColumnValues> parent = Optional.ofNullable(parents.get(field.name()));
      BadValues values = new BadValues(new ColumnValues(database, rows, field), parent);
      for (Map.Entry<Damage, Expr> bad : values.byDamage().entrySet()) {
        String sql = queries.replacing(field, bad.getKey(), bad.getValue()).sql(syntax);
        damaged.add(new Copy(bad.getKey(), bad.getKey().label() + " in " + field.name(), sql));
      }
    }
    return new DamagedCopies(intact, damaged);
  }

  /** What each column references, by the suite's own checks. */
  private static Map<String, ColumnValues> parents(Database database, Suite suite, Rows rows) {
    Map<String, ColumnValues> parents = new HashMap<>();
    for (Check check : suite.checks()) {
      if (check.rule() instanceof SetRule rule
          && rule.describe().kind().equals("references")
          && rule.badRows(rows) instanceof BadRows.Orphans orphans) {
        for (int i = 0; i < orphans.key().size(); i++) {
          parents.put(
              orphans.key().get(i).name(),
              new ColumnValues(database, orphans.parents(), orphans.parentKey().get(i)));
        }
      }
    }
    return parents;
  }
}
