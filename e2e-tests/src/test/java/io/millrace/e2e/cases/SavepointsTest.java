package io.millrace.e2e.cases;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.millrace.flink.Millrace;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.Step;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.planner.Planner;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.core.execution.SavepointFormatType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Savepoints that earlier releases took must open, and lead to the rows of an undisturbed run. A
 * savepoint that has been released is never replaced: {@code -Dmillrace.rewrite=true} takes only
 * those that are missing.
 */
@ExtendWith(Harness.Extension.class)
class SavepointsTest {
  private static final Path KEPT = Path.of("src/test/resources/savepoints");
  private static final int BEFORE_SAVEPOINT = 36;

  static List<Path> applications() throws IOException {
    return FileTree.files(KEPT).stream().filter(file -> file.toString().endsWith(".yaml")).toList();
  }

  @ParameterizedTest
  @MethodSource("applications")
  void aKeptSavepointGoesOnAsIfNothingHadHappened(
      Path file, Harness harness, @TempDir Path savepoint) throws Exception {
    Application application = harness.application(file, Map.of());
    Path metadata = Path.of(file.toString().replace(".yaml", ".savepoint.gz"));

    if (Boolean.getBoolean("millrace.rewrite") && Files.notExists(metadata)) {
      take(application, metadata);
    }
    try (InputStream in = new GZIPInputStream(Files.newInputStream(metadata))) {
      Files.copy(in, savepoint.resolve("_metadata"));
    }
    Millrace app = Millrace.load(file);
    assertThat(app.changesSince(savepoint.toString()).orElseThrow().dropsAny()).isFalse();

    try (Run run = application.begin()) {
      Map<String, List<JsonNode>> undisturbed = finish(app, run, null);
      // The restore takes back all that was printed after the savepoint, which is at least these.
      run.unprintLastRows();

      assertThat(finish(app, run, savepoint.toString())).isNotEmpty().isEqualTo(undisturbed);
    }
  }

  @Test
  void thereIsOneForEachStepAndRuleWithState() throws IOException {
    Set<Class<?>> found = new HashSet<>();
    for (Path file : applications()) {
      for (Step step : Planner.plan(Millrace.load(file).graph(), sink -> true).steps()) {
        found.add(step.getClass());
        if (step instanceof WindowStep window) {
          found.add(window.rule().getClass());
        }
      }
    }
    assertThat(found)
        .containsAll(
            Stream.of(Step.Keyed.class, Rule.class).flatMap(SavepointsTest::kindsOf).toList())
        .contains(Step.FlinkSql.class, Step.Trigger.class);
  }

  private static Stream<Class<?>> kindsOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(SavepointsTest::kindsOf)
        : Stream.of(type);
  }

  private static void take(Application application, Path metadata) throws Exception {
    try (Run run = application.begin()) {
      Job job = run.start(2, Run.Reading.IN_SMALL_STEPS, BEFORE_SAVEPOINT, null);
      job.awaitGate();
      Path savepoint = Path.of(URI.create(job.savepoint(SavepointFormatType.CANONICAL)));
      assertThat(FileTree.files(savepoint)).containsExactly(savepoint.resolve("_metadata"));
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(metadata))) {
        Files.copy(savepoint.resolve("_metadata"), out);
      }
    }
  }

  /** One that never ends is left once both its sinks have the last bid. */
  private static Map<String, List<JsonNode>> finish(
      Millrace app, Run run, @Nullable String savepoint) throws Exception {
    try (Job job = run.start(3, Run.Reading.AS_SHIPPED, Long.MAX_VALUE, savepoint)) {
      if (app.isEndless()) {
        job.await(() -> hasLastBid(run.outcome(null)));
      } else {
        job.awaitEnd();
      }
    }
    return run.outcome(null).rows();
  }

  private static boolean hasLastBid(Outcome outcome) {
    return outcome.rows().values().stream()
            .filter(rows -> rows.stream().anyMatch(row -> row.path("id").asInt() == 59))
            .count()
        == 2;
  }
}
