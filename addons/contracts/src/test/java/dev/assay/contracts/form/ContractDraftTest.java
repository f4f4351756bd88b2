package dev.assay.contracts.form;

import static dev.assay.Expectations.column;
import static dev.assay.contracts.form.Forms.call;
import static dev.assay.contracts.form.Forms.calls;
import static dev.assay.contracts.form.Forms.diff;
import static dev.assay.contracts.form.Forms.draft;
import static dev.assay.contracts.form.Forms.form;
import static dev.assay.contracts.form.Forms.labelled;
import static dev.assay.contracts.form.Forms.live;
import static dev.assay.contracts.form.Forms.rule;
import static dev.assay.contracts.form.Forms.rules;
import static dev.assay.contracts.form.Forms.texts;
import static dev.assay.contracts.form.Forms.tolerating;
import static dev.assay.contracts.form.Forms.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Check;
import dev.assay.Expectations;
import dev.assay.Suite;
import dev.assay.catalog.TableColumn;
import dev.assay.contracts.Contract;
import dev.assay.contracts.ContractException;
import dev.assay.contracts.internal.yaml.YamlReader;
import dev.assay.contracts.internal.yaml.YamlWriter;
import dev.assay.support.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ContractDraftTest {
  private static final String ORDERS =
      """
      apiVersion: v3.1.0
      kind: DataContract
      version: 1.0.0
      servers: [{server: live, type: postgres, schema: sales}]
      schema:
        - name: orders
          properties:
            - name: id
              logicalType: integer
              primaryKey: true
            - name: email
              logicalType: string
              classification: restricted
              required: true # always asked for
              logicalTypeOptions:
                maxLength: 80
                pattern: '^[a-z]+$'
                format: email
            - name: country
              logicalType: string
              quality:
                - metric: invalidValues # where we ship
                  id: shipping
                  arguments:
                    validValues: [DK, 'NO', SE]
                  mustBe: 0
                  x-ticket: 12
            - name: total
              logicalType: number
              logicalTypeOptions: {minimum: 0}
              quality:
                - rule: between
                  mustBe: "[1, 9]"
            - name: status
              enum:
                - value: new
                  label: New
                - value: paid
                  label: Paid
              customProperties:
                - {property: maxLength, value: 4}
            - name: customer_id
              isNullable: false
              relationships:
                - to: customers.id
            - name: placed_at
              logicalType: timestamp
            - name: tags
              items:
                logicalType: string
                logicalTypeOptions: {minLength: 2}
          quality:
            - metric: rowCount
              mustBeGreaterThan: 0
            - type: sql
              query: SELECT COUNT(*) FROM orders WHERE total = 0
              mustBe: 0
            - type: custom
              engine: assay
              implementation: {version: 1, kind: notOlderThan, columns: [placed_at], arguments: [90d]}
            - description: Looks right
      slaProperties:
        - property: latency
          value: 6
          unit: h
          element: orders.placed_at
      """;
  private static final ContractDraft DRAFT = draft(ORDERS);

  @Test
  void theOutlineListsEveryRuleWithItsLines() {
    assertThat(rules(DRAFT))
        .extracting(
            rule ->
                rule.line()
                    + "-"
                    + rule.endLine()
                    + " "
                    + rule.form().stream().map(form -> form.call().kind()).toList())
        .containsExactly(
            "14-14 [notNull]",
            "16-16 [lengthAtMost]",
            "17-17 [matches]",
            "18-18 [hasFormat]",
            "22-27 [in]",
            "30-30 [atLeast]",
            "32-33 [between]",
            "35-39 [in]",
            "41-41 [lengthAtMost]",
            "43-43 [notNull]",
            "45-45 [references]",
            "51-51 [elements]",
            "10-10 [primaryKey]",
            "53-54 [rowCount]",
            "55-57 [scalar]",
            "58-60 [notOlderThan]",
            "61-61 []",
            "63-66 [freshWithin]");
    Outline.Table table = DRAFT.outline().tables().get(0);
    assertThat(table.table()).isEqualTo("sales.orders");
    assertThat(table.relationships())
        .containsExactly(
            new Outline.Relationship(
                List.of("customer_id"), "sales.customers", List.of("id"), at(45).id()));
    assertThat(at(61).problem()).isEqualTo("a rule in prose cannot be run");
    assertThat(at(55).form().get(0).call().arguments().get(0))
        .isEqualTo(texts("SELECT COUNT(*) FROM orders WHERE total = 0"));
  }

  @Test
  void aWrongTextStillHasAnOutline() {
    ContractDraft wrong = draft(ORDERS.replace("primaryKey", "primaryKy"));
    assertThat(wrong.outline().problems())
        .filteredOn(Outline.Problem::isMistake)
        .extracting(Outline.Problem::line)
        .containsExactly(10);
    assertThat(rules(wrong)).hasSize(rules(DRAFT).size() - 1);
    assertThatThrownBy(wrong::suites).isInstanceOf(ContractException.class);
    assertThat(draft("a: [").outline().problems())
        .singleElement()
        .matches(Outline.Problem::isMistake);
    assertThat(draft("").outline().tables()).isEmpty();
  }

  static Stream<Arguments> changes() {
    return Stream.of(
        change(16, call("lengthAtMost", "email", texts("90")), "-maxLength: 80", "+maxLength: 90"),
        change(16, call("lengthBetween", "email", texts("3"), texts("80")), "+minLength: 3"),
        change(
            17,
            call("matches", "email", texts("^.+$")),
            "-pattern: '^[a-z]+$'",
            "+pattern: '^.+$'"),
        change(18, call("hasFormat", "email", texts("UUID")), "-format: email", "+format: uuid"),
        change(
            22,
            call("in", "country", texts("DK", "NO", "FI", "01")),
            "-validValues: [DK, 'NO', SE]",
            "+validValues: [DK, 'NO', FI, \"01\"]"),
        change(
            22,
            call("upperCase", "country"),
            "-- metric: invalidValues # where we ship",
            "-arguments:",
            "-validValues: [DK, 'NO', SE]",
            "-mustBe: 0",
            "+- type: custom # where we ship",
            "+engine: assay",
            "+implementation: {kind: upperCase, columns: [country]}"),
        change(
            30,
            call("atLeast", "total", texts("5")),
            "-logicalTypeOptions: {minimum: 0}",
            "+logicalTypeOptions: {minimum: 5}"),
        change(
            30,
            call("greaterThan", "total", texts("0")),
            "-logicalTypeOptions: {minimum: 0}",
            "+logicalTypeOptions: {exclusiveMinimum: 0}"),
        change(
            32,
            call("between", "total", texts("1"), texts("19")),
            "-mustBe: \"[1, 9]\"",
            "+mustBe: \"[1, 19]\""),
        change(
            35,
            call("in", "status", texts("paid", "void")),
            "-- value: new",
            "-label: New",
            "+- value: void"),
        change(
            41,
            call("lengthAtMost", "status", texts("5")),
            "-- {property: maxLength, value: 4}",
            "+- {property: maxLength, value: 5}"),
        change(
            45,
            call("references", "customer_id", texts("sales.people"), texts("key"), calls()),
            "-- to: customers.id",
            "+- to: people.key"),
        change(
            51,
            call("elements", "tags", calls(call("lengthAtLeast", "", texts("3")))),
            "-logicalTypeOptions: {minLength: 2}",
            "+logicalTypeOptions: {minLength: 3}"),
        change(
            53,
            call("rowCount", "", calls(call("atLeast", "", texts("10")))),
            "-mustBeGreaterThan: 0",
            "+mustBeGreaterOrEqualTo: 10"),
        change(
            55,
            call(
                "scalar",
                "",
                texts("SELECT COUNT(*) FROM orders WHERE total = 0"),
                calls(call("equalTo", "", texts("2")))),
            "-mustBe: 0",
            "+mustBe: 2"),
        change(
            55,
            call(
                "scalar",
                "",
                texts("SELECT COUNT(*) FROM {object}"),
                calls(call("equalTo", "", texts("0")))),
            "-query: SELECT COUNT(*) FROM orders WHERE total = 0",
            "+query: SELECT COUNT(*) FROM {object}"),
        change(
            58,
            call("notOlderThan", "placed_at", texts("30d")),
            "-implementation: {version: 1, kind: notOlderThan, columns: [placed_at], arguments: [90d]}",
            "+implementation: {version: 1, kind: notOlderThan, columns: [placed_at], arguments: [\"30d\"]}"),
        change(63, call("freshWithin", "placed_at", texts("12h")), "-value: 6", "+value: 12"));
  }

  private static Arguments change(int line, Call call, String... diff) {
    return Arguments.of(line, call, List.of(diff));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aRuleChangesInItsPlaceAndNotation(int line, Call call, List<String> expected) {
    Outline.Rule rule = at(line);
    RuleForm form = with(rule.form().get(0), call);
    ContractDraft changed = DRAFT.put(0, rule.id(), form, List.of()).draft();
    assertThat(diff(DRAFT, changed)).isEqualTo(expected);
    assertThat(
            draft("\uFEFF" + ORDERS.replace("\n", "\r\n"))
                .put(0, rule.id(), form, List.of())
                .draft()
                .text())
        .isEqualTo("\uFEFF" + changed.text().replace("\n", "\r\n"));
  }

  @Test
  void labelsAndTolerancesAreSingleLines() {
    RuleForm form = at(22).form().get(0);
    assertThat(changed(22, labelled(form, true, "Nordic")))
        .containsExactly("+description: Nordic", "+severity: warning");
    assertThat(changed(22, tolerating(form, "0.5%")))
        .containsExactly("-mustBe: 0", "+mustBeLessOrEqualTo: 0.5", "+unit: percent");
  }

  @Test
  void aKeyThatCannotSayItBecomesARuleWithItsComment() {
    assertThat(changed(14, labelled(at(14).form().get(0), true, "")))
        .containsExactlyInAnyOrder(
            "-required: true # always asked for",
            "+quality:",
            "+- {metric: nullValues, mustBe: 0, severity: warning} # always asked for");
  }

  @Test
  void aRuleMovesToAnotherColumnWithItsOtherKeys() {
    ContractDraft.Edit edit =
        DRAFT.put(
            0, at(22).id(), with(at(22).form().get(0), call("in", "email", texts("a"))), List.of());
    assertThat(edit.ruleId()).isEqualTo("schema/0/properties/1/quality/0");
    assertThat(edit.draft().text()).contains("id: shipping", "x-ticket: 12", "# where we ship");
  }

  @Test
  void aNewRuleUsesTheStandardsKeysUnlessTheyWouldChangeAnother() {
    assertThat(added(call("unique", "email"))).containsExactly("+unique: true");
    assertThat(added(call("atLeast", "weight", texts("0"))))
        .containsExactly(
            "+- name: weight", "+logicalType: number", "+logicalTypeOptions: {minimum: 0}");
    assertThat(added(call("atMost", "total", texts("9"))))
        .containsExactly(
            "+- type: custom",
            "+engine: assay",
            "+implementation: {kind: atMost, columns: [total], arguments: [9]}");
    assertThat(added(call("notNull", "COUNTRY"))).containsExactly("+required: true");
  }

  @Test
  void wrongInputIsRefusedInPlainWords() {
    assertThatThrownBy(() -> added(call("between", "total", texts(""), texts("1"))))
        .hasMessage("Enter the least value");
    assertThatThrownBy(() -> added(call("atLeast", "placed_at", texts("abc"))))
        .hasMessage("\"abc\" is not a date and time; write it as 2026-01-31 09:30");
    assertThatThrownBy(() -> added(call("notNull", ""))).hasMessage("Choose one column");
    assertThatThrownBy(() -> added(call("notNull", "email")))
        .hasMessage("The contract already has this rule");
  }

  @Test
  void everyRuleCanBePutBackChangedAndRemoved() {
    exercise(DRAFT);
  }

  @Test
  void soCanThoseOfOtherPeoplesContracts() throws IOException {
    try (Stream<Path> files = Files.walk(Fixtures.path("odcs"))) {
      List<Path> contracts =
          files.filter(file -> file.toString().endsWith(".yaml")).sorted().toList();
      assertThat(contracts).isNotEmpty();
      for (Path file : contracts) {
        exercise(ContractDraft.of(Files.readString(file), file, SavedContracts.in(List.of())));
      }
    }
  }

  @Test
  void soCanThoseOfAContractInFlowStyle() {
    exercise(draft(YamlWriter.inline(YamlWriter.printable(YamlReader.read(ORDERS)))));
  }

  @Test
  void aSharedRuleIsRefused() {
    ContractDraft shared =
        draft(
            """
        schema:
          - name: t
            properties:
              - {name: a, logicalTypeOptions: &same {minimum: 0}}
              - {name: b, logicalTypeOptions: *same}
        """);
    for (Outline.Rule rule : rules(shared)) {
      RuleForm form = form(call("atLeast", rule.columns().get(0), texts("5")));
      if (rule.line() == 4 && rule.columns().contains("a")) {
        assertThatThrownBy(() -> shared.put(0, rule.id(), form, List.of()))
            .hasMessageContaining("shared with another");
      } else {
        assertThat(rules(shared.put(0, rule.id(), form, List.of()).draft()))
            .extracting(Outline.Rule::text)
            .containsExactly("a at least 0", "b at least 5");
      }
    }
  }

  @Test
  void suggestionsAreWrittenAsANewContractHasThem() {
    List<TableColumn> columns = List.of(live("a", "integer"), live("b", "text"));
    Map<Check, String> suggested = new LinkedHashMap<>();
    suggested.put(column("a").notNull().check(), "no NULL");
    suggested.put(column("a").atLeast(0).check(), "least is 3");
    suggested.put(column("b").in("x", "y").asWarning(), "2 values");
    suggested.put(column("b").trimmed().check(), "");
    Suite table = Expectations.table("t");
    ContractDraft empty = draft(Contract.builder("t").add(table, columns, Map.of()).build().text());
    ContractDraft filled = empty.addAll(0, suggested, columns);
    assertThat(filled.text())
        .isEqualTo(
            Contract.builder("t")
                .add(table.expect(suggested.keySet()), columns, suggested)
                .build()
                .text());
    assertThat(filled.addAll(0, suggested, columns).text()).isEqualTo(filled.text());
    assertThat(filled.has(0, column("B").in("x", "y").check())).isTrue();
    assertThat(filled.has(0, column("b").in("x").check())).isFalse();
  }

  @Test
  void columnsAndTheVersionChange() {
    assertThat(
            diff(
                DRAFT,
                DRAFT.addColumns(0, List.of(live("ID", "integer"), live("day", "date")), true)))
        .containsExactly("+- name: day", "+logicalType: date", "+physicalType: date");
    assertThat(diff(DRAFT, DRAFT.withSensitive(0, List.of("email", "total"), true)))
        .containsExactly("+classification: restricted");
    assertThat(diff(DRAFT, DRAFT.withSensitive(0, List.of("email", "total"), false)))
        .containsExactly("-classification: restricted");
    assertThat(diff(DRAFT, DRAFT.withVersion("2.0.0")))
        .containsExactly("-version: 1.0.0", "+version: 2.0.0");
    assertThat(DRAFT.removeColumn(0, "placed_at").text())
        .doesNotContain("placed_at", "slaProperties");
    assertThat(DRAFT.removeColumn(0, "total").text()).doesNotContain("name: total");
  }

  @Test
  void aPreviewHasOneRuleAndTheTablesSettings() {
    Suite preview = DRAFT.suites(0, at(30).id()).get(0);
    assertThat(preview.checks()).containsExactly(column("total").atLeast(0).check());
    assertThat(preview.sensitiveColumns()).containsExactly("email");
    assertThat(DRAFT.suites()).isEqualTo(Contract.parse(ORDERS).suites());
  }

  @Test
  void aParentIsFoundInAnotherContractBesideABrokenOne(@TempDir Path folder) throws IOException {
    List<Path> others =
        List.of(
            Files.writeString(folder.resolve("broken.yaml"), "a: ["),
            folder.resolve("gone.yaml"),
            Files.writeString(
                folder.resolve("c.yaml"), "schema: [{name: customers, physicalName: crm.people}]"));
    SavedContracts saved = SavedContracts.in(others);
    Path file = folder.resolve("orders.yaml");
    assertThat(parents(ContractDraft.of(ORDERS, file, saved))).containsExactly("crm.people");

    Files.writeString(others.get(2), "schema: [{name: customers, physicalName: crm.clients}]");
    assertThat(parents(ContractDraft.of(ORDERS, file, saved))).containsExactly("crm.people");
    assertThat(parents(ContractDraft.of(ORDERS, file, saved.refreshed(others))))
        .containsExactly("crm.clients");
    // A draft of that very file no longer has the table.
    assertThat(parents(ContractDraft.of(ORDERS, others.get(2), saved)))
        .containsExactly("sales.customers");
  }

  private static List<String> parents(ContractDraft draft) {
    return draft.outline().tables().get(0).relationships().stream()
        .map(Outline.Relationship::parent)
        .toList();
  }

  @Test
  void aCommentStaysWithItsValueAndOutlivesItsLine() {
    ContractDraft commented =
        draft(
"""
schema:
  - name: t
    properties:
      - name: country
        logicalType: string
        quality:
          - metric: invalidValues
            description: "no # comment"
            arguments:
              # by revenue
              validValues:
                - DK # Denmark
                - SE # Sweden
            mustBe: 0 # agreed with sales
""");
    Outline.Rule rule = rules(commented).get(0);
    Function<Call, String> changed =
        call ->
            commented
                .put(0, rule.id(), labelled(form(call), false, rule.description()), List.of())
                .draft()
                .text();

    assertThat(changed.apply(call("in", "country", texts("SE", "FI"))))
        .contains("- SE # Sweden\n", "- FI\n")
        .doesNotContain("Denmark");
    assertThat(changed.apply(call("in", "country", texts("IS", "SE", "FI"))))
        .containsOnlyOnce("# Sweden");
    for (Call other : List.of(call("upperCase", "country"), call("in", "city", texts("Oslo")))) {
      assertThat(changed.apply(other))
          .containsOnlyOnce("# by revenue")
          .containsOnlyOnce("# agreed with sales")
          .containsOnlyOnce("# comment");
    }
  }

  @Test
  void aChangeOfNotationKeepsEveryKeyOrIsRefused() {
    assertThatThrownBy(() -> changed(35, labelled(at(35).form().get(0), true, "")))
        .hasMessageStartingWith("This change would drop the rule's \"label\".");

    ContractDraft draft =
        draft(
            ORDERS.replace(
                    "- to: customers.id",
                    "- {to: customers.id, customProperties: [{property: owner, value: crm}]}")
                + "    driver: regulatory\n");
    assertThat(
            draft
                .put(0, at(45).id(), labelled(at(45).form().get(0), true, ""), List.of())
                .draft()
                .text())
        .contains("owner", "crm")
        .doesNotContain("relationships");
    assertThatThrownBy(
            () -> draft.put(0, at(63).id(), labelled(at(63).form().get(0), true, ""), List.of()))
        .hasMessageStartingWith("This change would drop the rule's \"driver\".");
  }

  @Test
  void aServiceLevelOnTwoTablesIsNotRemovedFromOne() {
    ContractDraft draft =
        draft(
"""
schema:
  - {name: a, properties: [{name: at}]}
  - {name: b, properties: [{name: at}]}
slaProperties:
  - {property: latency, value: 6, unit: h, element: "a.at, b.at"}
""");
    assertThatThrownBy(() -> draft.remove(0, rules(draft).get(0).id()))
        .hasMessageContaining("also on another table");
    assertThatThrownBy(() -> draft.removeColumn(0, "at"))
        .hasMessageContaining("also on another table");
  }

  @Test
  void eachColumnOfARuleIsPreviewedInItsOwnZone() {
    ContractDraft draft =
        draft(
"""
schema:
  - name: t
    properties:
      - {name: a, logicalType: timestamp, logicalTypeOptions: {defaultTimezone: Asia/Tokyo}}
      - {name: b, logicalType: timestamp}
slaProperties:
  - {property: latency, value: 6, unit: h, element: "t.a, t.b"}
""");
    assertThat(draft.suites(0, "slaProperties/0"))
        .extracting(suite -> suite.checks().get(0).rule().describe().columns() + " " + suite.zone())
        .containsExactlyInAnyOrder("[a] Asia/Tokyo", "[b] Z");
  }

  private static void exercise(ContractDraft draft) {
    List<Outline.Table> tables = draft.outline().tables();
    for (int table = 0; table < tables.size(); table++) {
      for (Outline.Rule rule : tables.get(table).rules()) {
        assertThat(draft.remove(table, rule.id()).outline().tables().get(table).rules())
            .hasSize(tables.get(table).rules().size() - 1);
        assertThat(rule.form().isEmpty())
            .as(rule.text())
            .isEqualTo(!rule.problem().isEmpty() || rule.text().contains("; "));
        for (RuleForm form : rule.form()) {
          assertThat(draft.put(table, rule.id(), form, List.of()).draft().text())
              .isEqualTo(draft.text());
          for (RuleForm other :
              List.of(
                  labelled(form, !form.warning(), "Changed"), with(form, raised(form.call())))) {
            try {
              assertThat(rule(draft.put(table, rule.id(), other, List.of()), table).form())
                  .containsExactly(other);
            } catch (IllegalArgumentException refused) {
              assertThat(other.warning()).isNotEqualTo(form.warning());
              assertThat(refused).hasMessageStartingWith("This change would drop the rule's");
            }
          }
        }
      }
    }
  }

  /** With a digit after its last number. */
  private static Call raised(Call call) {
    List<Argument> arguments = new ArrayList<>(call.arguments());
    if (!arguments.isEmpty()) {
      Argument last = arguments.remove(arguments.size() - 1);
      arguments.add(
          new Argument(
              last.texts().stream()
                  .map(text -> text.replaceFirst("^([1-9]\\d*)(h|d|)$", "$11$2"))
                  .toList(),
              last.calls().stream().map(ContractDraftTest::raised).toList()));
    }
    return new Call(call.kind(), call.columns(), arguments);
  }

  private static Outline.Rule at(int line) {
    return rules(DRAFT).stream().filter(rule -> rule.line() == line).findFirst().orElseThrow();
  }

  private static List<String> changed(int line, RuleForm form) {
    return diff(DRAFT, DRAFT.put(0, at(line).id(), form, List.of()).draft());
  }

  private static List<String> added(Call call) {
    return diff(DRAFT, DRAFT.put(0, "", form(call), List.of(live("weight", "numeric"))).draft());
  }
}
