package dev.assay.contracts.form;

import dev.assay.Check;
import dev.assay.contracts.internal.read.CustomRule;
import dev.assay.contracts.internal.read.TableResolver;
import dev.assay.contracts.internal.yaml.Node;
import dev.assay.contracts.internal.yaml.YamlException;
import dev.assay.contracts.internal.yaml.YamlReader;
import dev.assay.contracts.internal.yaml.YamlWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A check that a contract is to hold.
 *
 * @param written with its SQL as it was given
 * @param resolved as it will be read, with its tables in the contract's schema
 */
record WantedCheck(Check written, Check resolved) {
  /** Reads the implementation of a custom rule, with each column spelled as it is listed. */
  static WantedCheck read(
      Map<String, Object> implementation, TableColumns columns, TableResolver tables) {
    try {
      Node node = YamlReader.read(YamlWriter.inline(respelled(implementation, columns)));
      Check resolved = CustomRule.require(node, Optional.of(tables));
      boolean holdsSql =
          resolved.rule().describe().holdsSql()
              || resolved.conditions().stream().anyMatch(each -> each.describe().holdsSql());
      return new WantedCheck(
          holdsSql ? CustomRule.require(node, Optional.empty()) : resolved, resolved);
    } catch (YamlException tooLarge) {
      throw new IllegalArgumentException(
          "The rule is too large for a contract; split it", tooLarge);
    } catch (IllegalArgumentException e) {
      String message = String.valueOf(e.getMessage());
      // A message may start with a name, whose letter case must stay.
      throw new IllegalArgumentException(
          message.matches("(?s)(a|an|the|no|give|this|one|bounds|pattern) .*")
              ? Character.toUpperCase(message.charAt(0)) + message.substring(1)
              : message,
          e);
    }
  }

  WantedCheck labelled(UnaryOperator<Check> labels) {
    return new WantedCheck(labels.apply(written), labels.apply(resolved));
  }

  /** A rule without a name may still go by its id. */
  boolean isMetBy(Check check) {
    return Meaning.of(check).equals(Meaning.of(resolved))
        && check.severity() == resolved.severity()
        && check.description().equals(resolved.description())
        && (resolved.givenName().isEmpty() || resolved.givenName().equals(check.givenName()));
  }

  private static Object respelled(Object value, TableColumns columns) {
    if (value instanceof Map<?, ?> call) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      call.forEach(
          (key, child) ->
              copy.put(
                  key,
                  key.equals("columns")
                      ? ((List<?>) child)
                          .stream().map(name -> columns.spelled(name.toString())).toList()
                      : respelled(child, columns)));
      return copy;
    }
    return value instanceof List<?> items
        ? items.stream().map(item -> respelled(item, columns)).toList()
        : value;
  }
}
