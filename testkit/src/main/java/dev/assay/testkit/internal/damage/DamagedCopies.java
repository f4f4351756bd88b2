package dev.assay.testkit.internal.damage;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.addon.Database;
import dev.assay.catalog.TableColumn;
import dev.assay.rule.BadRows;
import dev.assay.rule.Field;
import dev.assay.rule.Rows;
import dev.assay.rule.SetRule;
import dev.assay.sql.Select;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Queries that each give a table's rows, with a few of those in scope damaged. */
public record DamagedCopies(String intact, Map<Damage, String> damaged) {
  /** Looks at the table to choose the damage that suits each column. */
  public static DamagedCopies of(Database database, Suite suite, int rowsToDamage) {
    Rows rows = database.rows(suite);
    List<Field> fields =
        rows.table().columns().stream()
            .filter(TableColumn::readable)
            .map(column -> new Field(column, rows.zone()))
            .toList();
    Copier copier = new Copier(rows.select(List.of()), fields, rowsToDamage);
    Function<Select, String> print = select -> select.sql(database.dialect().syntax());
    Map<Damage, String> damaged = new LinkedHashMap<>();
    damaged.put(
        new Damage(Damage.Kind.DOUBLED_ROW, Optional.empty()), print.apply(copier.doubling()));
    if (fields.stream().anyMatch(field -> field.family().isPointInTime())) {
      damaged.put(new Damage(Damage.Kind.STALE, Optional.empty()), print.apply(copier.intact()));
    }
    Map<String, ColumnValues> parents = parents(suite, rows);
    for (Field field : fields) {
      new BadValues(
              database,
              new ColumnValues(rows, field),
              Optional.ofNullable(parents.get(field.name())))
          .byKind()
          .forEach(
              (kind, value) ->
                  damaged.put(
                      new Damage(kind, Optional.of(field.name())),
                      print.apply(copier.replacing(field, kind, value))));
    }
    return new DamagedCopies(print.apply(copier.intact()), damaged);
  }

  /** What each column references, by the suite's own checks. */
  private static Map<String, ColumnValues> parents(Suite suite, Rows rows) {
    Map<String, ColumnValues> parents = new HashMap<>();
    for (Check check : suite.checks()) {
      if (check.rule() instanceof SetRule rule
          && rule.describe().kind().equals("references")
          && rule.badRows(rows) instanceof BadRows.Orphans orphans) {
        for (int i = 0; i < orphans.key().size(); i++) {
          parents.put(
              orphans.key().get(i).name(),
              new ColumnValues(orphans.parents(), orphans.parentKey().get(i)));
        }
      }
    }
    return parents;
  }
}
