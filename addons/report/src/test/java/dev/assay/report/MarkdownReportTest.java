package dev.assay.report;

import static dev.assay.Expectations.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExpectationResult;
import dev.assay.ValidationReport;
import dev.assay.support.Engine;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;

class MarkdownReportTest {
  @Test
  void listsWhatDidNotPassWorstFirst() {
    assertThat(MarkdownReport.of(Reports.orders(Engine.H2)).render())
        .isEqualTo(
            """
            ### FAIL: 4 of 11 checks failed, 1 could not run, 1 not evaluated

            | Status | Table | Check | Finding |
            | --- | --- | --- | --- |
            | **FAILED** | `sales.orders` | `status in (pending, paid, shipped)` | 1 row (25%) |
            | **FAILED** | `sales.orders` | `email not null when status in (shipped)` | 1 row (50%) |
            | **FAILED** | `sales.orders` | `row count at least 2 per day of created_at` | 1 of 2 groups failed |
            | ERROR | `sales.orders` | `emial not null` | `no column "emial"; did you mean "email"?` |
            | WARNING | `sales.orders` | `email matches @` | 1 row (25%), over the tolerance of 0.5% |
            | SKIPPED | `sales.orders` | `totals match the ledger` | is prose |

            | Outcome | Table | Rows | Checks |
            | --- | --- | --- | --- |
            | FAIL | `sales.orders` | 4 | 4 of 11 checks failed, 1 could not run, 1 not evaluated |
            """);
  }

  @Test
  void anEmptyTableSaysWhyItWarns() {
    ExpectationResult passed = Reports.counted(column("a").notNull().check(), 0);

    assertThat(MarkdownReport.of(Reports.of(0, List.of(passed))).render())
        .isEqualTo(
            """
            ### WARN: 1 check passed

            | Outcome | Table | Rows | Checks |
            | --- | --- | --- | --- |
            | WARN | `t` | 0 | 1 check passed, but no rows are in scope |
            """);
  }

  @Test
  void hostileTextStaysInItsCellAsCode() {
    List<Extension> tables = List.of(TablesExtension.create());
    String markdown = MarkdownReport.of(Reports.hostile()).withSamples().render();
    String html =
        HtmlRenderer.builder()
            .extensions(tables)
            .build()
            .render(Parser.builder().extensions(tables).build().parse(markdown));

    String text =
        Reports.HOSTILE_SHOWN
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\"", "&quot;");
    assertThat(html)
        .contains(
            """
            <td><strong>FAILED</strong></td>
            <td><code>TEXT</code></td>
            <td><code>TEXT</code></td>
            <td>1 row (100%)</td>
            <td><code>TEXT='TEXT'</code></td>
            """
                .replace("TEXT", text));
  }

  @Test
  void thousandsOfLongFailuresStillFitInAComment() {
    List<ExpectationResult> results =
        IntStream.range(0, 50)
            .mapToObj(i -> Reports.counted(column("a").notNull().named("\u0001".repeat(900)), 1))
            .toList();
    ValidationReport report =
        ValidationReport.combine(Collections.nCopies(100, Reports.of(1, results)));

    assertThat(MarkdownReport.of(report).render())
        .hasSizeLessThan(65_536)
        .containsPattern("\n4,9\\d\\d more checks did not pass.\n")
        .endsWith("\n50 more tables not shown.\n");
  }
}
