package dev.assay.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ValidationReport;
import dev.assay.Validator;
import dev.assay.support.Engine;
import dev.assay.support.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

class NotesTest {
  @Test
  void everyFormatSaysWhatTheRunCovers() {
    String note = "This covers only the rows that the user is shown.";
    ValidationReport report;
    try (TestDatabase database = Engine.H2.create()) {
      Reports.createOrders(database);
      report = Validator.on(database.dataSource()).withVisibleRowsOnly().validate(Reports.ORDERS);
    }

    assertThat(
            List.of(
                HtmlReport.of(report),
                JUnitReport.of(report),
                MarkdownReport.of(report),
                JsonReport.of(report)))
        .allMatch(document -> document.render().contains(note));
    assertThat(JsonReport.parse(JsonReport.of(report).render()).suites().get(0).notes())
        .containsExactly(note);
  }
}
