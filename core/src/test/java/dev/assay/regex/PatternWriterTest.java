package dev.assay.regex;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is written for a database, read back by Java. */
class PatternWriterTest {
  @Test
  void aRepeatPastTheEnginesLimitTakesTheSameCounts() {
    for (String counts :
        List.of("255", "256", "255,", "256,", "0,255", "0,256", "0,700", "1,256", "300,700")) {
      Pattern given = Pattern.compile("a{" + counts + "}");
      String written = new PatternWriter(Flavor.ARE).write(tree(given.pattern()));
      Pattern read = Pattern.compile(written);

      assertThat(Pattern.compile("\\d+").matcher(written).results())
          .allMatch(number -> Integer.parseInt(number.group()) <= 255);
      assertThat(lengths(read)).as(written).isEqualTo(lengths(given));
    }
  }

  @Test
  void whatNeedsNoTranslationReadsAsItWasWritten() {
    assertThat(
            List.of(
                "a*b+c?",
                "a{2}b{2,}c{1,3}",
                "a{255}b{255,}",
                "[ab][a-c][^a]",
                "\\t\\n\\f\\r \\.",
                "(?=a)(?!b)(?<=c)(?<!d)"))
        .allSatisfy(
            pattern ->
                assertThat(new PatternWriter(Flavor.ARE).write(tree(pattern))).startsWith(pattern));
  }

  private static Node tree(String pattern) {
    return Regex.parse(pattern, false).tree();
  }

  private static List<Integer> lengths(Pattern pattern) {
    return IntStream.rangeClosed(0, 800)
        .filter(length -> pattern.matcher("a".repeat(length)).matches())
        .boxed()
        .toList();
  }
}
