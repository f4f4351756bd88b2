package dev.assay;

import static dev.assay.Expectations.allOf;
import static dev.assay.Expectations.column;
import static dev.assay.Expectations.everyRow;
import static dev.assay.Expectations.not;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.assay.regex.Flavor;
import dev.assay.regex.Regex;
import dev.assay.sql.Lexicon;
import dev.assay.sql.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Long, repetitive input is what makes a parser hang or overflow its stack. */
class LongInputTest {
  private static final int TRIES = Integer.getInteger("assay.cases", 120);
  private static final Duration HANG = Duration.ofSeconds(20);

  @Test
  void patternsAreTranslatedOrRefused() {
    pump(
        "a . ( ) )* )+ ){2} (?: (?= (?<= (?iu) [ [^ ] && | ? {9} {0,99} \\b \\w \\p{L} \\Q \\E a-😀 ^ $",
        10_000,
        pattern -> {
          Regex regex = Regex.parse(pattern, true);
          List.of(Flavor.JAVA, Flavor.ARE, Flavor.PCRE).forEach(regex::write);
        });
  }

  @Test
  void namesAreReadOrRefused() {
    pump("a a b c é . \" \"\" \t 😀 \\", 2_000, TableName::parse);
  }

  @Test
  void sqlIsReadOrRefused() {
    Lexicon everything = Lexicon.of(Lexicon.Feature.values());
    pump(
        "a ( ) ' '' \" \"\" ` \\ \\' E' '\n' \n \t -- // /* */ $ $$ $a $a$ ; 😀",
        200_000,
        sql -> {
          everything.names(sql);
          assertThat(everyRow(sql).check().id()).isNotEmpty();
        });
  }

  @Test
  void combinationsAreRefusedPastTheirLimits() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nested(51, rule -> not(rule)))
        .withMessage(
            "allOf, anyOf and not nest at most 50 levels deep; give many rules to one call");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nested(50, rule -> allOf(rule, rule)))
        .withMessage(
            "allOf, anyOf and not join at most 10,000 rules; use in() or references() for many values");
  }

  private static RowExpectation nested(int levels, UnaryOperator<RowExpectation> wrap) {
    return levels == 0 ? column("v").notNull() : wrap.apply(nested(levels - 1, wrap));
  }

  /** Gives the parser texts of the form a b...b c d...d e, of any length up to the longest. */
  private static void pump(String tokens, int longest, Consumer<String> parser) {
    List<String> pieces = List.of(tokens.split(" ", -1));
    Random dice = new Random(1);
    int accepted = 0;
    for (int i = 0; i < TRIES; i++) {
      int times = (longest / 40) >> (dice.nextBoolean() ? 0 : dice.nextInt(6));
      StringBuilder text = new StringBuilder();
      for (int part = 0; part < 5; part++) {
        StringBuilder unit = new StringBuilder();
        dice.ints(dice.nextInt(3), 0, pieces.size()).mapToObj(pieces::get).forEach(unit::append);
        text.append(
            unit.toString().repeat(part % 2 == 0 ? 1 : times * 20 / Math.max(1, unit.length())));
      }
      accepted +=
          assertTimeoutPreemptively(
              HANG, () -> accepts(parser, text.toString()), () -> "on " + text);
    }
    assertThat(accepted).as("accepted").isBetween(TRIES / 20, TRIES - TRIES / 20);
  }

  private static int accepts(Consumer<String> parser, String text) {
    try {
      parser.accept(text);
      return 1;
    } catch (IllegalArgumentException refused) {
      assertThat(refused.getMessage()).containsAnyOf("pattern", "name", "SQL");
      return 0;
    }
  }
}
