package dev.assay.contracts.internal.read;

import static java.util.Map.entry;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.assay.contracts.internal.WordMatcher;
import dev.assay.contracts.internal.yaml.Mapping;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The keys of each part of a contract. An unknown key is kept and ignored, unless it looks like one
 * that makes a check: that check would be silently missing.
 */
enum KnownKeys {
  CONTRACT(
      "apiVersion kind schema servers slaProperties slaDefaultElement",
      "version id name tenant tags status dataProduct description domain support price team roles"
          + " authoritativeDefinitions customProperties contractCreatedTs info"),
  TABLE(
      "name physicalName properties relationships quality customProperties",
      "id physicalType logicalType description businessName authoritativeDefinitions tags"
          + " dataGranularityDescription"),
  COLUMN(
      "name physicalName primaryKey primaryKeyPosition logicalType logicalTypeOptions physicalType"
          + " required unique classification relationships quality properties items",
      "id description businessName authoritativeDefinitions tags customProperties partitioned"
          + " partitionKeyPosition encryptedName transformSourceObjects transformLogic"
          + " transformDescription examples criticalDataElement"),
  RULE(
      "type metric rule arguments validValues query engine implementation unit severity dimension "
          + String.join(" ", Operator.KEYS),
      "id name description tags businessImpact method scheduler schedule customProperties"
          + " authoritativeDefinitions"),
  RELATIONSHIP("type from to", "id description customProperties"),
  SERVICE_LEVEL("property value unit element", "id valueExt driver description scheduler schedule");

  /** What other formats call the same things. */
  private static final Map<String, String> FOREIGN =
      Map.ofEntries(
          entry("tables", "schema"),
          entry("models", "schema"),
          entry("dataset", "schema"),
          entry("sla", "slaProperties"),
          entry("servicelevels", "slaProperties"),
          entry("columns", "properties"),
          entry("fields", "properties"),
          entry("checks", "quality"),
          entry("rules", "quality"),
          entry("tests", "quality"),
          entry("dataTests", "quality"),
          entry("assertions", "quality"),
          entry("audits", "quality"),
          entry("dataQuality", "quality"),
          entry("qualityRules", "quality"),
          entry("constraints", "quality"),
          entry("nullable", "required"),
          entry("isNullable", "required"),
          entry("notNull", "required"),
          entry("mandatory", "required"),
          entry("optional", "required"),
          entry("isRequired", "required"),
          entry("isUnique", "unique"),
          entry("primary", "primaryKey"),
          entry("isPrimaryKey", "primaryKey"),
          entry("pk", "primaryKey"),
          entry("dataType", "physicalType"),
          entry("min", "logicalTypeOptions"),
          entry("max", "logicalTypeOptions"),
          entry("minValue", "logicalTypeOptions"),
          entry("maxValue", "logicalTypeOptions"),
          entry("regex", "logicalTypeOptions"),
          entry("allowedValues", "quality"),
          entry("acceptedValues", "quality"),
          entry("expectations", "quality"),
          entry("validations", "quality"),
          entry("sensitive", "classification"),
          entry("confidential", "classification"),
          entry("type", "logicalType"),
          entry("pii", "classification"),
          entry("references", "relationships"),
          entry("foreignKey", "relationships"));

  /** The keys that can be there and still lack what another format's word says. */
  private static final Set<String> HOLD_SEVERAL = Set.of("quality", "logicalTypeOptions");

  /** With these, other formats change which rows a rule judges, or how many may fail. */
  private static final Set<String> RULE_MODIFIERS =
      Set.of("where", "filter", "when", "condition", "threshold", "tolerance", "mostly");

  /** Everyday words, which people also use for notes of their own, as in a column's unit. */
  private static final Set<String> HARMLESS_ELSEWHERE =
      Set.of(
          "name",
          "kind",
          "type",
          "logicalType",
          "physicalName",
          "unit",
          "severity",
          "dimension",
          "engine",
          "query",
          "items",
          "customProperties");

  private final String acting;
  private final String describing;

  KnownKeys(String acting, String describing) {
    this.acting = acting;
    this.describing = describing;
  }

  /** Notes the unknown keys, and says whether all of them are harmless. */
  @CanIgnoreReturnValue
  boolean check(MappingReader section) {
    boolean harmless = true;
    List<String> known = List.of((acting + " " + describing).split(" ", -1));
    for (Mapping.Entry entry : section.node().entries().values()) {
      String key = entry.key().text();
      if (!known.contains(key) && !key.startsWith("x-")) {
        Optional<String> mistake = mistakeIn(section, key, known);
        harmless &= mistake.isEmpty();
        mistake.ifPresentOrElse(
            message -> section.diagnostics().mistake(entry.key(), message),
            () ->
                section
                    .diagnostics()
                    .warning(
                        entry.key(),
                        "ignored: no key "
                            + WordMatcher.quoted(key)
                            + WordMatcher.findSimilar(key, known)
                                .map(meant -> "; did you mean " + WordMatcher.quoted(meant) + "?")
                                .orElse("")));
      }
    }
    return harmless;
  }

  private Optional<String> mistakeIn(MappingReader section, String key, List<String> known) {
    String quoted = WordMatcher.quoted(key);
    Optional<String> foreign =
        WordMatcher.find(key, FOREIGN.keySet())
            .map(FOREIGN::get)
            .filter(ours -> acts(ours) && !standsIn(section, ours, key));
    if (foreign.isPresent()) {
      return foreign.map(
          ours -> "no key " + quoted + "; the standard's word is " + WordMatcher.quoted(ours));
    } else if (WordMatcher.findSimilar(key, known).filter(this::acts).isPresent()) {
      return Optional.of(WordMatcher.notFound("key", key, known));
    } else if (this == RULE && key.regionMatches(true, 0, "must", 0, 4)) {
      return Optional.of(WordMatcher.notFound("operator", key, Operator.KEYS));
    } else if (this == RULE && WordMatcher.find(key, RULE_MODIFIERS).isPresent()) {
      return Optional.of("the standard has no " + quoted + " on a rule; use a SQL rule");
    } else if (this == COLUMN && TypeOptions.KEYS.contains(key)) {
      return Optional.of(quoted + " belongs under logicalTypeOptions");
    } else if (this == RULE && LibraryRules.ARGUMENTS.contains(key)) {
      return Optional.of(quoted + " belongs under arguments");
    }
    String ours = FOREIGN.getOrDefault(key, key);
    return Stream.of(TABLE, COLUMN, RULE, CONTRACT)
        .filter(other -> !acts(ours) && other.acts(ours) && !HARMLESS_ELSEWHERE.contains(ours))
        .findFirst()
        .map(
            other ->
                WordMatcher.quoted(ours)
                    + " belongs to a "
                    + other.words()
                    + ", not to a "
                    + words());
  }

  /** Whether the standard's key is there, and can be taken to say what the foreign one does. */
  private static boolean standsIn(MappingReader section, String ours, String foreign) {
    return section.has(ours)
        && !HOLD_SEVERAL.contains(ours)
        && !(ours.equals("classification") && Sensitivity.wouldBeLost(section, foreign));
  }

  private boolean acts(String key) {
    return (" " + acting + " ").contains(" " + key + " ");
  }

  private String words() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
