package dev.assay.contracts.internal.write;

import dev.assay.Check;
import dev.assay.Suite;
import dev.assay.contracts.internal.read.ContractReader;
import dev.assay.contracts.internal.read.Diagnostics;
import dev.assay.contracts.internal.read.ParsedContract;
import dev.assay.contracts.internal.read.RunOptions;
import dev.assay.contracts.internal.yaml.Document;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.sql.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes a contract, and lets the reader judge it: a check that does not come back from the
 * standard's words is written again as a custom rule, and one that does not come back from that is
 * refused.
 */
public final class ContractWriter {
  private ContractWriter() {}

  public static String write(Map<String, Object> header, List<TableDraft> tables) {
    Set<String> taken = new HashSet<>();
    List<String> names = tables.stream().map(table -> unusedName(table, taken)).toList();
    List<Set<Check>> custom = tables.stream().<Set<Check>>map(table -> new HashSet<>()).toList();
    while (true) {
      Map<String, Object> contract = new LinkedHashMap<>(header);
      contract.put(
          "schema",
          IntStream.range(0, tables.size())
              .mapToObj(i -> new TableWriter(tables.get(i), names.get(i), custom.get(i)).write())
              .toList());
      String text = YamlWriter.block(contract);
      ParsedContract read =
          ContractReader.read(Document.of(text).root(), RunOptions.NONE, new Diagnostics(""));
      List<String> lost = new ArrayList<>();
      boolean again = false;
      for (int i = 0; i < tables.size(); i++) {
        List<Check> missing = missing(tables.get(i).suite(), read, names.get(i));
        again |= custom.get(i).addAll(missing);
        for (Check check : missing) {
          lost.add(names.get(i) + ": " + check.name());
        }
      }
      if (lost.isEmpty()) {
        return text;
      } else if (!again) {
        throw CustomRuleWriter.refusal(lost);
      }
    }
  }

  private static List<Check> missing(Suite suite, ParsedContract read, String name) {
    Set<Check> found = new HashSet<>();
    read.parts().stream()
        .filter(part -> part.object().name().equals(name))
        .forEach(part -> found.addAll(part.checks()));
    return suite.checks().stream().filter(check -> !found.contains(check)).toList();
  }

  private static String unusedName(TableDraft draft, Set<String> taken) {
    String wanted = draft.table().map(TableName::table).orElse("query");
    String name = wanted;
    for (int copy = 2; !taken.add(name); copy++) {
      name = wanted + "_" + copy;
    }
    return name;
  }
}
