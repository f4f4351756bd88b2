package dev.assay.internal.plan;

import dev.assay.Sample;
import dev.assay.catalog.Key;
import dev.assay.catalog.TableDefinition;
import dev.assay.catalog.TypeFamily;
import dev.assay.rule.Field;
import dev.assay.sql.Expr;
import dev.assay.text.PersonalNames;
import dev.assay.text.PersonalValues;
import dev.assay.text.Text;
import dev.assay.util.Lists;
import dev.assay.util.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns that name a check's samples when the suite names none. Nobody asked for their values,
 * so any that could be personal is left out.
 *
 * @param key the columns of a declared key that the check did not read
 * @param spare columns that are shown only where samples would otherwise look alike
 */
public record RowLabels(BadRowQueries queries, List<Field> key, List<Field> spare) {
  private static final int MOST_SPARE = 4;

  /** The columns that any sample of these rows may gain, the most telling first. */
  public static List<Field> candidates(BadRowQueries queries, TableDefinition definition) {
    return SampleMasker.fields(queries.scope()).stream()
        .filter(field -> !queries.masks().test(field) && isHarmless(field, definition))
        .sorted(Comparator.comparingInt(RowLabels::rank))
        .toList();
  }

  public static RowLabels of(
      BadRowQueries queries, TableDefinition definition, List<Field> candidates) {
    List<String> read = queries.labels();
    List<Field> unread = candidates.stream().filter(field -> !read.contains(field.name())).toList();
    List<String> usable = Lists.plus(read, unread.stream().map(Field::name).toList());
    List<String> declared =
        definition.keys().stream()
            .filter(each -> each.kind() != Key.Kind.FOREIGN)
            .map(Key::columns)
            .filter(columns -> !columns.isEmpty() && usable.containsAll(columns))
            .findFirst()
            .orElse(List.of());
    List<Field> key =
        declared.stream()
            .flatMap(name -> unread.stream().filter(field -> field.name().equals(name)))
            .toList();
    // A database that does not enforce a key can hold it twice.
    boolean mayLookAlike =
        declared.isEmpty() || (key.isEmpty() && queries.rows() instanceof SharedKeyRows);
    List<Field> spare =
        mayLookAlike && !read.isEmpty() ? unread.stream().limit(MOST_SPARE).toList() : List.of();
    return new RowLabels(queries, key, spare);
  }

  public boolean isEmpty() {
    return key.isEmpty() && spare.isEmpty();
  }

  /** The check's queries, with samples that also have these columns. */
  public BadRowQueries widened() {
    List<Expr> added =
        Lists.plus(key, spare).stream().map(field -> SampleMasker.sampled(field, false)).toList();
    return new BadRowQueries(
        queries.scope(),
        queries.rows(),
        Lists.plus(added, queries.sampled()),
        queries.listed(),
        queries.masks());
  }

  /** Samples of {@link #widened}, with the key and each spare column that tells more apart. */
  public List<Sample> shown(List<Sample> samples) {
    List<Field> kept = new ArrayList<>(key);
    for (Field field : spare) {
      if (distinct(samples, Lists.with(kept, field)) > distinct(samples, kept)) {
        kept.add(field);
      }
    }
    return samples.stream().map(sample -> with(kept, sample)).toList();
  }

  private long distinct(List<Sample> samples, List<Field> fields) {
    return samples.stream().map(sample -> with(fields, sample)).distinct().count();
  }

  private Sample with(List<Field> fields, Sample sample) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    for (Field field : fields) {
      Object value = sample.values().get(field.name());
      cells.put(field.name(), value != null && mayBePersonal(field, value) ? Text.MASK : value);
    }
    queries.labels().forEach(name -> cells.put(name, sample.values().get(name)));
    return new Sample(cells);
  }

  private static boolean isHarmless(Field field, TableDefinition definition) {
    TypeFamily family = field.family();
    boolean isPlain = family.isNumber() || family.isPointInTime() || family == TypeFamily.BOOLEAN;
    boolean isId = isId(field) && (family == TypeFamily.TEXT || family == TypeFamily.UUID);
    return (isPlain || isId)
        && !PersonalNames.isPersonal(PersonalNames.words(field.name()), false)
        && !PersonalNames.saysPersonal(definition.columnComments().getOrDefault(field.name(), ""));
  }

  /** A "user_id" can hold an e-mail address, and a "contact" a phone number. */
  private static boolean mayBePersonal(Field field, Object value) {
    if (value instanceof String text) {
      return !PersonalValues.isGenerated(text);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return !isId(field) && PersonalValues.isLongWholeNumber(Values.decimal(number));
    }
    return false;
  }

  /** Ids and times are the likeliest to differ, and the easiest to look a row up by. */
  private static int rank(Field field) {
    if (isId(field)) {
      return 0;
    }
    return field.family().isPointInTime() ? 1 : 2;
  }

  private static boolean isId(Field field) {
    return PersonalNames.isSurrogateKey(PersonalNames.words(field.name()));
  }
}
