package dev.assay.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.text.CharacterRun;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The corners of the syntax, each against Java's own reading. */
class PatternMeaningTest {
  private static final List<String> PIECES = List.of("", "a", "b", "-");
  private static final List<String> SHORT_TEXTS =
      joined(joined(PIECES, PIECES), joined(PIECES, PIECES));
  private static final List<String> CHARACTERS =
      IntStream.concat(
              IntStream.range(0, 256),
              IntStream.of(0x17F, 0x212A, 0x1F600, 0x10FFFE, Character.MAX_CODE_POINT))
          .mapToObj(Character::toString)
          .toList();

  @Test
  void aNumberedEscapeIsItsCharacter() {
    assertFindsWhatJavaFinds(CHARACTERS, "\\uD83D\\uDE00", "\\0141", "\\014", "\\cJ", "\\x61");
  }

  @Test
  void aClassEndsWhereItSays() {
    assertFindsWhatJavaFinds(
        CHARACTERS,
        "\\p{ASCII}",
        "\\p{Cntrl}",
        "[a-ea-b]",
        "[a-ce-f]",
        "[^\\x00-\\x{10FFFE}]",
        "[^\\x00-\\t]");
  }

  @Test
  void ignoringCaseWidensARangeToBothOfItsEnds() {
    assertFindsWhatJavaFinds(
        CHARACTERS,
        "(?i)[B-D]",
        "(?i)[b-d]",
        "(?i)k",
        "(?i)é",
        "(?iu)é",
        "(?iu)k",
        "(?iu)[É-Ë]",
        "(?iu)\\u212A",
        "(?i)\\u212A");
  }

  @Test
  void aLookbehindMayRepeatAndBranchIfItsLengthIsFixed() {
    assertFindsWhatJavaFinds(
        SHORT_TEXTS,
        "(?<=a{2})b",
        "(?<=(?:ab){2})",
        "(?<=(?:a|b)-)a",
        "(?<!a|b-)a",
        "(?<=(?:a{2}|b-)a)");
    assertRefused("(?<=(?:a|bb)-)a", "a lookbehind of varying length");
  }

  @Test
  void aCountMayRepeatAnEmptyPartThatTestsNothingOrATestThatIsNotEmpty() {
    assertFindsWhatJavaFinds(
        SHORT_TEXTS,
        "^(a?b?){2}$",
        "^(a?|b){2}$",
        "(^|a)+b",
        "(^|a){1}b",
        "(a\\b-){2}",
        "(a|-$){2}");
    assertRefused("(^a?){2}", "a count on a part that tests its position and may be empty");
  }

  @Test
  void aBoundaryBesideAWordNeedsNoLookaround() {
    String[] patterns = {
      "\\ba", "a\\b", "\\b(a|b)\\b", "\\ba+\\b", "\\b(a-)+", "(-a)+\\b", "\\b(a-b|b)\\b"
    };

    assertFindsWhatJavaFinds(SHORT_TEXTS, patterns);
    assertThat(patterns)
        .noneMatch(pattern -> Regex.parse(pattern, false).write(Flavor.ARE).contains("(?="));
  }

  @Test
  void aBoundaryBesideAnythingElseKeepsItsMeaning() {
    assertFindsWhatJavaFinds(
        SHORT_TEXTS,
        "\\b",
        "\\b-",
        "-\\b",
        "\\b(a|-)",
        "\\ba*-",
        "\\b-+",
        "\\b(-a)+",
        "(a-)+\\b",
        "\\b(a|)-",
        "\\b$");
  }

  @Test
  void itKnowsWhetherItIsFoundInEmptyText() {
    for (String pattern :
        List.of(
            "a|", "a|b", "a*", "a+", "(a?)+", "(?=a)", "(?!a)", "(?=a?)", "(?!a?)", "\\b", "\\B",
            "^$")) {
      assertThat(Regex.parse(pattern, false).matchesEmptyText())
          .as(pattern)
          .isEqualTo(Pattern.compile(pattern).matcher("").find());
    }
  }

  @Test
  void aLimitMayBeMetButNotPassed() {
    assertFindsWhatJavaFinds(
        List.of("", "a".repeat(501), "ab".repeat(501)),
        "^(a|b){501}",
        "^(ab){501}",
        "^(a{1}){501}",
        "a{10000}",
        "\\p{Alpha}".repeat(50));
    assertRefused("(ab){5001}", "more than 10000 characters with its repeats spelled out");
    assertRefused("\\uD800", "half of a surrogate pair");
  }

  @Test
  void onlyAPatternOfClassesBetweenBothAnchorsIsRuns() {
    assertThat(Regex.parse("^[a-c]{2,3}-\\d+$", false).runs("ba-1"))
        .containsExactly(
            new CharacterRun("ba", 2, 3),
            new CharacterRun("-", 1, 1),
            new CharacterRun("1", 1, Integer.MAX_VALUE));
    assertThat(List.of("", "a", "^", "^$", "^ab", "ab$", "^a(ab)+$", "^a$|b"))
        .allMatch(pattern -> Regex.parse(pattern, false).runs("ab").isEmpty());
  }

  private static void assertFindsWhatJavaFinds(List<String> texts, String... patterns) {
    for (String pattern : patterns) {
      String written = Regex.parse(pattern, false).write(Flavor.JAVA);

      assertThat(found(written, texts)).as(pattern).isEqualTo(found(pattern, texts));
    }
  }

  private static void assertRefused(String pattern, String construct) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Regex.parse(pattern, false))
        .withMessage("pattern " + pattern + " is not supported: it has " + construct);
  }

  private static List<String> found(String pattern, List<String> texts) {
    return texts.stream().filter(Pattern.compile(pattern).asPredicate()).toList();
  }

  private static List<String> joined(List<String> heads, List<String> tails) {
    return heads.stream().flatMap(head -> tails.stream().map(head::concat)).distinct().toList();
  }
}
