package dev.assay.addon;

import dev.assay.Check;
import dev.assay.Statistic;
import dev.assay.Suite;
import dev.assay.rule.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A service through which contracts read and write an add-on's checks, without depending on it. */
public interface CheckFormat {
  /** Each kind of custom rule, and what builds its check. */
  List<Signature.Kind<Function<Call, Check>>> kinds();

  /** The calls that stand only inside its own kinds, by the role that their parameters name. */
  default Map<String, List<Signature>> parts() {
    return Map.of();
  }

  /**
   * The arguments that a contract must hold for one of its rules, where the rule's description
   * leaves some out.
   */
  default Optional<List<Object>> arguments(Rule rule) {
    return Optional.empty();
  }

  /** A call as a contract writes it. Its arguments are consumed in order, and none may be left. */
  interface Call {
    /** The one name in its {@code columns}. */
    String column();

    List<String> columns();

    boolean hasMore();

    int count();

    BigDecimal number();

    String text();

    Duration duration();

    List<Object> values();

    /** A statistic, without a comparison. */
    Statistic statistic();

    /** A table or a query, and after it a list of conditions on its rows. */
    Suite rows();

    /** Reads the next argument, itself a call, with the method that its kind names. */
    <T> T call(String what, Map<String, Function<Call, T>> methods);
  }
}
