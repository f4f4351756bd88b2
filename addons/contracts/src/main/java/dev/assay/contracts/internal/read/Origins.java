package dev.assay.contracts.internal.read;

import dev.assay.Check;
import java.util.IdentityHashMap;
import java.util.List;

/** Where each check is written. A check that a column's listing implies has no origin. */
public final class Origins {
  private final IdentityHashMap<Check, List<List<Object>>> paths = new IdentityHashMap<>();

  /** The paths of the keys or list items that make a check that was read. */
  public List<List<Object>> of(Check check) {
    return paths.getOrDefault(check, List.of());
  }

  List<Check> note(List<Check> checks, List<List<Object>> origin) {
    checks.forEach(check -> paths.put(check, origin));
    return checks;
  }

  /** A check that stands in for another, and so has its origin. */
  Check carry(Check from, Check to) {
    paths.put(to, of(from));
    return to;
  }
}
