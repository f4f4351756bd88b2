package dev.assay.contracts.internal.read;

import dev.assay.addon.Signature;
import dev.assay.catalog.TypeFamily;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The signatures of all that a custom rule can call, the add-ons' included. */
public final class Kinds {
  private Kinds() {}

  /** Those that can be a rule of their own. */
  public static List<Signature> checks() {
    List<Signature> checks = new ArrayList<>(Signature.all(RowCheckFactories.KINDS));
    checks.addAll(comparedStatistics());
    checks.addAll(Signature.all(TableKinds.KINDS));
    checks.addAll(Signature.all(SchemaKinds.KINDS));
    CustomRule.ADD_ONS.forEach(format -> checks.addAll(Signature.all(format.kinds())));
    return checks;
  }

  /** Those that stand inside another call, by their role. */
  public static Map<String, List<Signature>> parts() {
    Map<String, List<Signature>> parts = new LinkedHashMap<>();
    parts.put("row", Signature.all(RowCheckFactories.KINDS));
    List<Signature> aggregates = new ArrayList<>(comparedStatistics());
    Signature.all(TableKinds.KINDS).stream()
        .filter(each -> !each.options().contains("tolerance"))
        .forEach(aggregates::add);
    parts.put("aggregate", aggregates);
    parts.put("statistic", Signature.all(StatisticKinds.KINDS));
    parts.put("comparison", Signature.all(ComparisonKinds.KINDS));
    CustomRule.ADD_ONS.forEach(format -> parts.putAll(new TreeMap<>(format.parts())));
    return parts;
  }

  static boolean isOrdered(TypeFamily family) {
    return family.isNumber()
        || family.isPointInTime()
        || family == TypeFamily.TIME
        || family == TypeFamily.TEXT;
  }

  static boolean isNested(TypeFamily family) {
    return family == TypeFamily.JSON || family == TypeFamily.OTHER;
  }

  private static List<Signature> comparedStatistics() {
    return Signature.all(StatisticKinds.KINDS).stream().map(StatisticKinds::compared).toList();
  }
}
