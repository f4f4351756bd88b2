package dev.assay.report.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.assay.report.internal.Escaping;
import dev.assay.report.internal.Resources;
import java.io.StringReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;

/** Fills the templates. Every value is escaped, but for the page's own style sheet and script. */
public final class Templates {
  private Templates() {}

  public static String render(Page page) {
    String css =
        Resources.text(Templates.class, "/META-INF/resources/assay/theme.css") + file("page.css");
    String script = file("charts.js") + file("search.js") + file("page.js");
    // Should an escape ever be missed, the browser still runs and loads nothing else.
    String policy =
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src "
            + hash(css)
            + "; script-src "
            + hash(script);
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withLoader(name -> new StringReader(file(name + ".html")))
        .withFormatter(
            value ->
                value instanceof Multiline block
                    ? Escaping.block(block.text())
                    : Escaping.line(value.toString()))
        .compile(file("page.html"))
        .execute(
            Map.of(
                "page",
                page,
                "css",
                new Multiline(css),
                "script",
                new Multiline(script),
                "policy",
                policy));
  }

  private static String file(String name) {
    return Resources.text(Templates.class, name);
  }

  private static String hash(String source) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every JVM has SHA-256", impossible);
    }
  }
}
