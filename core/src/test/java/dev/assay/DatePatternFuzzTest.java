package dev.assay;

import static dev.assay.Expectations.column;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.YEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.internal.checks.DateForm;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/**
 * Date patterns against {@link DateTimeFormatter}. For a long run, set {@code jqwik.tries.default}.
 */
class DatePatternFuzzTest {
  private static final List<String> FIELDS =
      List.of(
          "yyyy uuuu yy",
          "M MM MMM MMMM",
          "d dd",
          "H HH",
          "h hh",
          "a",
          "m mm",
          "s ss",
          "S SSS SSSSSSSSS",
          "XX XXX xx xxx Z");
  private static final List<String> SEPARATORS =
      List.of("/", ".", " ", "'T'", "''", " 'o''clock' ", "|", "(", "\\", "'\\E'", "*", "年", "😀");
  private static final List<String> NOISE =
      List.of(
          "y yy yyyy M MM d dd H a S E G X ' '' [ [ ] ] ( ) \\ \\Q \\E { # 1 - 😀".split(" ", -1));

  @Property(seed = "1", shrinking = ShrinkingMode.OFF)
  void aPatternIsRefusedOrTakesWhatJavaPrintsAndNothingThatJavaRefuses(@ForAll long seed) {
    Statistics.coverage(cases -> cases.check("accepted").percentage(share -> share > 60));
    Random dice = new Random(seed);
    String pattern = wellFormed(dice);
    boolean accepted = isAccepted(pattern);
    Statistics.collect(accepted ? "accepted" : "refused");
    if (!accepted) {
      return;
    }
    Pattern form = Pattern.compile(DateForm.of(pattern, true));
    DateTimeFormatter java =
        DateTimeFormatter.ofPattern(pattern.replace('y', 'u'), Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    for (int i = 0; i < 30; i++) {
      String printed =
          LocalDateTime.of(1 + dice.nextInt(9_998), 1, 28, 0, 0)
              .plusMonths(dice.nextInt(4))
              .plusSeconds(dice.nextInt(5 * 86_400))
              .atOffset(ZoneOffset.ofTotalSeconds(900 * (dice.nextInt(145) - 72)))
              .format(java);
      assertThat(printed).as(pattern).matches(form);
      StringBuilder damaged = new StringBuilder(printed);
      int at = dice.nextInt(printed.length());
      damaged.replace(
          at, at + dice.nextInt(2), oneOf(List.of("", "0", "1", "3", "6", "9", "P"), dice));
      assertThat(!form.matcher(damaged).matches() || isReal(damaged, java))
          .as("%s takes %s", pattern, damaged)
          .isTrue();
    }
  }

  @Property(seed = "2", shrinking = ShrinkingMode.OFF)
  void noiseIsAcceptedOrRefusedByName(@ForAll long seed) {
    Statistics.coverage(cases -> cases.check("accepted").percentage(share -> share > 5));
    Random dice = new Random(seed);
    StringBuilder pattern = new StringBuilder();
    for (int left = 1 + dice.nextInt(6); left > 0; left--) {
      pattern.append(oneOf(NOISE, dice).repeat(dice.nextInt(8) == 0 ? dice.nextInt(99) + 1 : 1));
    }
    Statistics.collect(isAccepted(pattern.toString()) ? "accepted" : "refused");
  }

  @Example
  void twoClocksInOnePatternAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> column("v").parsesAsTimestamp("HH:mm a"))
        .withMessage("pattern HH:mm a mixes the 24-hour H with h or a; use HH alone, or hh with a");
  }

  private static boolean isAccepted(String pattern) {
    try {
      assertThat(column("v").parsesAsTimestamp(pattern).check().name()).isNotBlank();
      return true;
    } catch (IllegalArgumentException refused) {
      assertThat(refused.getMessage())
          .containsAnyOf("pattern " + pattern + " ", "a date pattern has at most 100 characters");
      return false;
    }
  }

  /** Some fields in any order, each after a separator, and perhaps the last of them optional. */
  private static String wellFormed(Random dice) {
    List<String> fields = new ArrayList<>(FIELDS);
    Collections.shuffle(fields, dice);
    StringBuilder pattern = new StringBuilder();
    int open = 0;
    for (String spellings : fields.subList(0, 1 + dice.nextInt(7))) {
      if (!pattern.isEmpty() && dice.nextInt(6) == 0) {
        pattern.append('[');
        open++;
      }
      pattern
          .append(oneOf(SEPARATORS, dice))
          .append(oneOf(List.of(spellings.split(" ", -1)), dice));
    }
    return pattern + "]".repeat(dice.nextInt(open + 1));
  }

  /** Java checks the fields of an incomplete date only when they are asked for. */
  private static boolean isReal(CharSequence text, DateTimeFormatter java) {
    try {
      TemporalAccessor parsed = java.parse(text);
      if (parsed.isSupported(MONTH_OF_YEAR) && parsed.isSupported(DAY_OF_MONTH)) {
        return MonthDay.from(parsed).isValidYear(parsed.isSupported(YEAR) ? parsed.get(YEAR) : 4);
      }
      return Stream.of(ChronoField.values())
          .filter(parsed::isSupported)
          .allMatch(field -> field.range().isValidValue(parsed.getLong(field)));
    } catch (DateTimeException refused) {
      return false;
    }
  }

  private static String oneOf(List<String> choices, Random dice) {
    return choices.get(dice.nextInt(choices.size()));
  }
}
