package dev.assay.studio.internal.http;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;

/** The last few things that the page can refer to again, each under a random id. Thread-safe. */
public final class Recent<T> {
  private final Map<String, T> values = new LinkedHashMap<>(16, 0.75f, true);
  private final int most;
  private final String noun;
  private final Consumer<T> discard;

  public Recent(int most, String noun, Consumer<T> discard) {
    this.most = most;
    this.noun = noun;
    this.discard = discard;
  }

  public synchronized String add(T value) {
    if (values.size() == most) {
      discard.accept(values.remove(values.keySet().iterator().next()));
    }
    String id = UUID.randomUUID().toString();
    values.put(id, value);
    return id;
  }

  public synchronized Optional<T> find(String id) {
    return Optional.ofNullable(values.get(id));
  }

  public T get(String id) {
    return find(id)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the studio no longer holds this " + noun + "; make a new one"));
  }
}
