package dev.assay.reconcile.internal;

import dev.assay.util.Arguments;
import dev.assay.util.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which columns are compared, as the caller named them.
 *
 * @param chosen empty for all
 * @param renamed each paired target column's name, by the source column's
 */
public record ColumnChoice(List<String> chosen, List<String> ignored, Map<String, String> renamed) {
  public static final ColumnChoice ALL = new ColumnChoice(List.of(), List.of(), Map.of());

  public ColumnChoice only(List<String> more) {
    return new ColumnChoice(Lists.plus(chosen, more), ignored, renamed);
  }

  public ColumnChoice without(List<String> more) {
    return new ColumnChoice(chosen, Lists.plus(ignored, more), renamed);
  }

  public ColumnChoice pairing(String source, String target) {
    Map<String, String> more = new HashMap<>(renamed);
    Arguments.check(!renamed.containsKey(source), "column \"" + source + "\" is paired twice");
    more.put(source, target);
    return new ColumnChoice(chosen, ignored, Map.copyOf(more));
  }
}
