package dev.assay.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the published code to the boundaries that docs/architecture.md draws. */
class ArchitectureTest {
  private static final String ROOT = "dev.assay";
  private static final String CORE = "core";

  private static final Set<String> DIALECTS =
      Set.of("postgres", "redshift", "h2", "duckdb", "trino");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  /** Each module by its package, with the modules besides core that it may use. */
  private static final Map<String, Set<String>> MODULES =
      Map.ofEntries(
          entry("postgres", Set.of()),
          entry("redshift", Set.of()),
          entry("h2", Set.of()),
          entry("duckdb", Set.of()),
          entry("trino", Set.of()),
          entry("testkit", Set.of()),
          entry("reconcile", Set.of()),
          entry("history", Set.of()),
          entry("monitor", Set.of()),
          entry("explain", Set.of()),
          entry("pipeline", Set.of("history")),
          entry("contracts", Set.of()),
          entry("report", Set.of("history")),
          entry("doctor", Set.of()),
          entry("micrometer", Set.of()),
          entry("dbt", Set.of("contracts")),
          entry("files", Set.of("duckdb")),
          entry("profile", Set.of("contracts", "monitor")),
          entry("studio", Set.of("contracts", "explain", "files", "history", "profile", "report")),
          entry(
              "cli",
              Set.of(
                  "studio",
                  "history",
                  "contracts",
                  "profile",
                  "report",
                  "dbt",
                  "doctor",
                  "explain",
                  "redshift",
                  "files",
                  "pipeline")));

  /**
   * Core's packages, each of which may use those before it. Three are left out: the front door,
   * whose data goes in at the top and comes out at the bottom, the helpers directly in {@code
   * internal}, and {@code write}, which is one SPI with {@code dialect}.
   */
  private static final List<String> LAYERS =
      List.of(
          "text",
          "util",
          "regex",
          "sql",
          "catalog",
          "rule",
          "dialect",
          "addon",
          "internal.checks",
          "internal.plan",
          "internal.run");

  @Test
  void everyLibraryModuleIsSeen() {
    assertThat(CLASSES.stream().map(ArchitectureTest::module))
        .contains(CORE)
        .containsAll(MODULES.keySet());
  }

  @Test
  void modulesDependOneWay() {
    assertThat(
            uses(
                (from, to) ->
                    !module(to).equals(CORE)
                        && !module(to).equals(module(from))
                        && !MODULES.getOrDefault(module(from), Set.of()).contains(module(to))))
        .isEmpty();
  }

  @Test
  void noModuleUsesAnothersInternals() {
    assertThat(uses((from, to) -> isInternal(to) && !module(to).equals(module(from)))).isEmpty();
  }

  @Test
  void coresPackagesAreLayers() {
    assertThat(uses((from, to) -> layer(from) >= 0 && layer(from) < layer(to))).isEmpty();
  }

  @Test
  void theWordsAndTheSqlTreeKnowNothingOfTheFrontDoor() {
    assertThat(
            uses(
                (from, to) ->
                    layer(from) >= 0
                        && layer(from) <= LAYERS.indexOf("rule")
                        && to.getPackageName().equals(ROOT)))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "testkit",
        "reconcile",
        "pipeline",
        "contracts",
        "profile",
        "report",
        "studio",
        "cli"
      })
  void aModulesInternalPackagesHaveNoCycle(String module) {
    slices()
        .matching(ROOT + "." + module + ".internal.(*)..")
        .should()
        .beFreeOfCycles()
        .allowEmptyShould(true)
        .check(CLASSES);
  }

  @Test
  void theEngineUsesTheFrontDoorsDataAndNoneOfItsBuilders() {
    String data =
        "AssayException|Cancellation|Check|ExpectationResult|Explanation|FailingGroup|Format|Outcome|Plan|Progress|RunListener|Sample|Segment|Severity|Status|Suite|SuiteResult|Tolerance";
    String builders =
        "(expect|where|on|only|named|tagged|asWarning|measuring|sensitive|identifiedBy|inZone|mayBeEmpty)";

    assertThat(
            uses(
                (from, to) ->
                    isEngine(from)
                        && to.getPackageName().equals(ROOT)
                        && !to.getName().matches("dev\\.assay\\.(" + data + ")(\\$.*)?")))
        .isEmpty();
    assertThat(
            callers(target -> target.matches("dev\\.assay\\.(Suite|Check)\\." + builders))
                .filter(ArchitectureTest::isEngine))
        .isEmpty();
  }

  @Test
  void onlyADialectAsksForADatabasesName() {
    String asking =
        "java\\.sql\\.DatabaseMetaData\\.get(DatabaseProduct.*|Driver.*|URL)|dev\\.assay\\.dialect\\.Product\\.(name|ask)";

    assertThat(
            callers(target -> target.matches(asking))
                .filter(caller -> !DIALECTS.contains(module(caller)))
                .map(JavaClass::getName))
        // The doctor only prints versions.
        .containsExactlyInAnyOrder(
            "dev.assay.dialect.Product",
            "dev.assay.dialect.Diagnostics",
            "dev.assay.doctor.Examination");
  }

  /** A dialect's name is for messages, so whoever reads it compares no text. */
  @Test
  void noCodeBranchesOnADialectsName() {
    List<JavaCodeUnit> readers =
        CLASSES.stream()
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(code -> targets(code).anyMatch("dev.assay.dialect.Dialect.name"::equals))
            .toList();

    assertThat(readers)
        .isNotEmpty()
        .allSatisfy(
            code -> {
              assertThat(targets(code))
                  .as(code.getFullName())
                  .noneMatch(
                      target ->
                          target.matches(
                              "java\\.lang\\.String\\.(?!formatted|valueOf).*|.*\\.(equals|contains|get)"));
              assertThat(code.getRawReturnType().getName()).isNotEqualTo("java.lang.String");
            });
  }

  @Test
  void coreAndTheDialectsNeedOnlyTheJdkAndSlf4j() {

    String allowed =
        "(java|javax|dev\\.assay|org\\.slf4j|org\\.jspecify|com\\.google\\.errorprone)\\b.*|";

    assertThat(
            dependencies()
                .filter(
                    use ->
                        module(use.getOriginClass()).equals(CORE)
                            || DIALECTS.contains(module(use.getOriginClass())))
                .filter(use -> !use.getTargetClass().getPackageName().matches(allowed))
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @Test
  void noStaticFieldCanBeAssigned() {
    fields().that().areStatic().should().beFinal().check(CLASSES);
  }

  @Test
  void noStaticFieldHoldsSomethingThatChanges() {
    assertThat(
            CLASSES.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                .filter(ArchitectureTest::isMutable)
                .map(JavaField::getFullName))
        .isEmpty();
  }

  @Test
  void noExportedSignatureNamesAnInternalType() {
    assertThat(
            CLASSES.stream()
                .filter(type -> !isInternal(type) && isReachable(type))
                .flatMap(type -> type.getMembers().stream())
                .filter(ArchitectureTest::isVisible)
                .filter(
                    member ->
                        member.getAllInvolvedRawTypes().stream()
                            .anyMatch(ArchitectureTest::isInternal))
                .map(member -> member.getFullName()))
        .isEmpty();
  }

  private static boolean isMutable(JavaField field) {
    JavaClass type = field.getRawType();
    if (type.getName()
        .matches("java\\.util\\.concurrent\\..*|.*(ThreadLocal|StringBuilder|Random)")) {
      return true;
    }
    if (!type.isAssignableTo(Collection.class) && !type.isAssignableTo(Map.class)) {
      return false;
    }
    try {
      var reflected = field.reflect();
      reflected.setAccessible(true);
      return !reflected.get(null).getClass().getName().matches(".*(Immutable|Unmodifiable).*");
    } catch (IllegalAccessException unreadable) {
      throw new LinkageError(field.getFullName(), unreadable);
    }
  }

  private static Stream<Dependency> dependencies() {
    return CLASSES.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream());
  }

  /** The uses of one of Assay's types by another that meet the condition. */
  private static List<String> uses(BiPredicate<JavaClass, JavaClass> wrong) {
    return dependencies()
        .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
        .filter(use -> wrong.test(use.getOriginClass(), use.getTargetClass()))
        .map(Dependency::getDescription)
        .toList();
  }

  /** The methods that some code calls or refers to, each as its class and name. */
  private static Stream<String> targets(JavaCodeUnit code) {
    return code.getAccessesFromSelf().stream()
        .map(access -> access.getTargetOwner().getName() + "." + access.getName());
  }

  private static Stream<JavaClass> callers(Predicate<String> target) {
    return CLASSES.stream()
        .filter(
            type ->
                type.getCodeUnits().stream().flatMap(ArchitectureTest::targets).anyMatch(target));
  }

  /** CheckFormat and CheckLookup only serve add-ons, which build checks and suites through them. */
  private static boolean isEngine(JavaClass type) {
    return module(type).equals(CORE)
        && !type.getPackageName().equals(ROOT)
        && !type.getSimpleName().equals("ReportText")
        && !type.getName().matches("dev\\.assay\\.addon\\.Check(Format|Lookup).*");
  }

  private static String module(JavaClass type) {
    String first = below(type).replace("pipeline.history", "history").replaceFirst("\\..*", "");
    return MODULES.containsKey(first) ? first : CORE;
  }

  private static int layer(JavaClass type) {
    return LAYERS.indexOf(below(type));
  }

  private static String below(JavaClass type) {
    return type.getPackageName().replaceFirst("^dev\\.assay\\.?", "");
  }

  private static boolean isInternal(JavaClass type) {
    return type.getPackageName().matches("dev\\.assay(\\..*)?\\.internal(\\..*)?");
  }

  private static boolean isReachable(JavaClass type) {
    return isVisible(type)
        && type.getEnclosingClass().map(ArchitectureTest::isReachable).orElse(true);
  }

  private static boolean isVisible(HasModifiers part) {
    return part.getModifiers().contains(JavaModifier.PUBLIC)
        || part.getModifiers().contains(JavaModifier.PROTECTED);
  }
}
