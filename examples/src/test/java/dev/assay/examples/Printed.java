package dev.assay.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What a program wrote to standard output, and what it threw. */
public record Printed(String text, Optional<Throwable> thrown) {
  public static Printed by(ThrowingCallable program) {
    PrintStream console = System.out;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    System.setOut(new PrintStream(bytes, true, UTF_8));
    try {
      Optional<Throwable> thrown = Optional.ofNullable(catchThrowable(program));
      return new Printed(bytes.toString(UTF_8), thrown);
    } finally {
      System.setOut(console);
    }
  }
}
