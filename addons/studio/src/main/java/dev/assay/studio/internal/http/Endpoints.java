package dev.assay.studio.internal.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.AssayException;
import dev.assay.contracts.ContractException;
import dev.assay.contracts.Remark;
import dev.assay.text.Passwords;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * Answers the page's calls. Each takes JSON, and gives lines of JSON: its progress ten times a
 * second, and then its value or its error. A line that cannot be written cancels the work, so a
 * newer preview, the Cancel button and a closed tab all stop a query in the same way.
 */
public final class Endpoints implements AutoCloseable {
  private static final long MILLIS_BETWEEN_LINES = 100;
  private static final long SECONDS_TO_STOP = 5;
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Endpoint<T>(Class<T> type, BiFunction<T, Job, Object> work) {
    Object call(byte[] request, Job job) throws IOException {
      return work.apply(JSON.readValue(request, type), job);
    }
  }

  /** The request of an endpoint that takes nothing. */
  public record Nothing() {}

  private final Map<String, Endpoint<?>> endpoints = new HashMap<>();
  private final Set<Job> running = ConcurrentHashMap.newKeySet();
  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final UnaryOperator<String> messages;

  Endpoints(UnaryOperator<String> messages) {
    this.messages = messages;
  }

  public <T> void add(String name, Class<T> request, BiFunction<T, Job, Object> work) {
    endpoints.put(name, new Endpoint<>(request, work));
  }

  void serve(Context request) throws InterruptedException {
    Endpoint<?> endpoint = endpoints.get(request.pathParam("name"));
    if (endpoint == null) {
      throw new NotFoundResponse();
    }
    byte[] body = request.bodyAsBytes();
    Job job = new Job();
    running.add(job);
    try {
      Future<Object> answer = workers.submit(() -> endpoint.call(body, job));
      OutputStream out = request.contentType("application/x-ndjson").res().getOutputStream();
      Map<String, Object> line;
      do {
        line = nextLine(answer, job);
        out.write(JSON.writeValueAsBytes(line));
        out.write('\n');
        out.flush();
      } while (line.containsKey("progress"));
    } catch (IOException pageStoppedListening) {
      // Nobody is left to tell.
    } finally {
      job.cancel();
      running.remove(job);
    }
  }

  private Map<String, Object> nextLine(Future<Object> answer, Job job) throws InterruptedException {
    try {
      return Map.of("value", answer.get(MILLIS_BETWEEN_LINES, TimeUnit.MILLISECONDS));
    } catch (TimeoutException stillRunning) {
      return Map.of("progress", job.step());
    } catch (ExecutionException failed) {
      return Map.of("error", messages.apply(describe(requireNonNull(failed.getCause()))));
    }
  }

  private static String describe(Throwable failure) {
    if (failure instanceof ContractException wrong) {
      Remark first = wrong.mistakes().get(0);
      return "line %d of the contract has a mistake: %s".formatted(first.line(), first.message());
    }
    return failure instanceof AssayException
            || failure instanceof IllegalArgumentException
            || failure instanceof UncheckedIOException
        ? String.valueOf(failure.getMessage())
        : "unexpected " + Passwords.masked(failure.toString());
  }

  /** Gives the database a moment to end its queries. */
  @Override
  public void close() {
    running.forEach(Job::cancel);
    workers.shutdown();
    try {
      if (!workers.awaitTermination(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
        workers.shutdownNow();
      }
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
    }
  }
}
