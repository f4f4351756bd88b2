package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake stands beside its nearest right form, which proves that nothing else is wrong. */
class CompileTimeRefusalTest {
  @TempDir Path classes;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v.notNull().unique().tolerating(rows(1)) | v.unique().tolerating(rows(1))
          v.notNull().unique().asWarning()         | warn(v.notNull().unique())
          v.notNull().atLeast(1).named("n")        | v.atLeast(1).named("n")
          v.notNull().unique().when(v.in(1))       | v.unique().when(v.in(1))
          t.where(v.unique())                      | t.where(v.notNull())
          t.where(rowCount().atLeast(1))           | t.where(everyRow("v > 0"))
          t.where(v.in(1).tolerating(rows(1)))     | t.where(v.in(1))
          v.in(1).when(v.references("p", "id"))    | v.in(1).when(v.atLeast(1))
          t.expect(v)                              | t.expect(v.notNull())
          t.expect(rowCount())                     | t.expect(rowCount().atLeast(1))
          rowCount().atLeast(1).tolerating(rows(1)) | v.unique().tolerating(rows(1))
          v.sum().atLeast(1).asWarning().warningAbove(rows(1)) | v.in(1).asWarning().warningAbove(rows(1))
          v.containsAll(1).tolerating(rows(1))     | v.containsAll(1).per("a")
          v.notNull().warningUnless(v.in(1))       | v.containsAll(1).warningUnless(v.containsAll(2))
          v.containsAll(1).warningUnless(v.in(1))  | v.containsAll(1).warningUnless(v.max().atMost(1))
          v.exists().when("a")                     | v.exists().asWarning()
          tableExists().per("a")                   | noDuplicateRows().named("n").per("a")
          """)
  void theCompilerRefusesAMistake(String wrong, String right) {
    assertThat(errorsIn(right)).isEmpty();
    assertThat(errorsIn(wrong)).isNotEmpty();
  }

  private List<String> errorsIn(String expression) {
    JavaFileObject source =
        new SimpleJavaFileObject(URI.create("string:///Use.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public String getCharContent(boolean ignoreEncodingErrors) {
            return """
                import static dev.assay.Expectations.*;
                class Use { Object use(dev.assay.Suite t, dev.assay.Column v) { return %s; } }"""
                .formatted(expression);
          }
        };
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    ToolProvider.getSystemJavaCompiler()
        .getTask(
            null,
            null,
            found,
            List.of("-proc:none", "-d", classes.toString()),
            null,
            List.of(source))
        .call();
    return found.getDiagnostics().stream()
        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
        .map(Object::toString)
        .toList();
  }
}
