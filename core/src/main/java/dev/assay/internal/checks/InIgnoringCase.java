package dev.assay.internal.checks;

import static java.util.stream.Collectors.joining;

import dev.assay.catalog.ColumnType.Trait;
import dev.assay.rule.Description;
import dev.assay.rule.Field;
import dev.assay.rule.RowRule;
import dev.assay.rule.Rows;
import dev.assay.sql.Expr;
import dev.assay.sql.SqlFunction;
import dev.assay.text.Text;
import dev.assay.util.Values;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * As {@link In}, by {@link String#equalsIgnoreCase}. A database's LOWER follows its locale, so the
 * SQL itself lists the other forms of each letter that the values have.
 */
public record InIgnoringCase(String column, Set<Object> values, boolean wanted) implements RowRule {
  /** No letter past the second plane has a case. */
  private static final int LAST_CASED = 0x1FFFF;

  @Override
  public Description describe() {
    return Description.of(
        wanted ? "inIgnoringCase" : "notInIgnoringCase",
        List.of(column),
        (wanted ? "in (" : "not in (") + Text.list(values) + ") ignoring case",
        values);
  }

  @Override
  public Expr holds(Rows row) {
    Field field = row.column(column);
    List<String> folded =
        values.stream()
            .map(value -> text(value.toString().codePoints().map(InIgnoringCase::fold)))
            .map(value -> field.type().has(Trait.PADDED) ? Values.unpadded(value) : value)
            .toList();
    Set<Integer> letters =
        folded.stream().flatMapToInt(String::codePoints).boxed().collect(Collectors.toSet());
    int[] others =
        IntStream.rangeClosed(0, LAST_CASED)
            .filter(c -> fold(c) != c && letters.contains(fold(c)))
            .toArray();
    Expr listed = In.exactly(fold(field.text(), others), folded.stream());
    return wanted ? listed : listed.not();
  }

  private static Expr fold(Expr text, int[] letters) {
    String from = text(IntStream.of(letters).filter(Character::isBmpCodePoint));
    String to = text(from.codePoints().map(InIgnoringCase::fold));
    Expr folded =
        from.isEmpty()
            ? text
            : SqlFunction.TRANSLATE.of(text, Expr.literal(from), Expr.literal(to));
    // H2's TRANSLATE would take each half of a surrogate pair for a character.
    for (int letter : letters) {
      if (!Character.isBmpCodePoint(letter)) {
        folded =
            SqlFunction.REPLACE.of(
                folded,
                Expr.literal(Character.toString(letter)),
                Expr.literal(Character.toString(fold(letter))));
      }
    }
    return folded;
  }

  private static int fold(int letter) {
    return Character.toLowerCase(Character.toUpperCase(letter));
  }

  private static String text(IntStream codePoints) {
    return codePoints.mapToObj(Character::toString).collect(joining());
  }
}
