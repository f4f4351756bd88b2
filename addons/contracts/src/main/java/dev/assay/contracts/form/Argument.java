package dev.assay.contracts.form;

import java.util.List;

/** What a field holds: texts as a person types them, or calls. */
public record Argument(List<String> texts, List<Call> calls) {
  public Argument {
    texts = List.copyOf(texts);
    calls = List.copyOf(calls);
  }
}
