package dev.assay.trino;

import dev.assay.catalog.CheckException;
import dev.assay.dialect.Diagnostics;
import java.util.List;

/** Has the doctor name the one assumption that nothing can try. */
final class TrinoDiagnostics implements Diagnostics {
  private static final String ADVICE =
      "Trino does not tell; ask its administrator, since checks see only what the user is shown";

  @Override
  public List<Assumption> ofDatabase() {
    return List.of(
        new Assumption(
            "no row filter or column mask applies to the user",
            statements -> {
              throw new CheckException(ADVICE);
            },
            ADVICE));
  }
}
