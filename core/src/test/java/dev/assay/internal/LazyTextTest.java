package dev.assay.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LazyTextTest {
  private final LazyText text = new LazyText(() -> "abc");

  @Test
  void itEqualsTheSameTextReadBack() {
    assertThat(text).isEqualTo(new LazyText(() -> "abc")).isNotEqualTo(new LazyText(() -> "abd"));
    assertThat(text).hasSameHashCodeAs(new LazyText(() -> "abc"));
  }
}
