package io.millrace.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandTest {
  private static final String ROWS = "{\"id\":\"é\",\"each\":5.0}\n{\"id\":\"c\",\"each\":3.0}\n";

  @TempDir Path directory;
  private Path app;
  private Path orders;
  private Path state;

  @BeforeEach
  void writeApplication() throws IOException {
    state = directory.resolve("state 100%25");
    orders =
        Files.writeString(
            directory.resolve("orders.jsonl"),
            """
            {"id": "é", "cents": 10, "units": 2, "ts": 1}
            {"id": "b", "cents": 10, "units": 0, "ts": 2}
            {"id": "c", "cents": 9, "units": 3, "ts": 3}
            """);
    app =
        Files.writeString(
            directory.resolve("app.yaml"),
            """
            name: prices
            variables:
              least: {type: int, default: 0}
              input: {type: string, default: orders.jsonl, secret: true}
            nodes:
              orders:
                type: source
                connector: file
                format: json
                options: {path: "${input}"}
                attributes: {id: string, cents: int, units: int, ts: long}
                time: {attribute: ts}
              unitPrice:
                type: processor
                input: orders
                filter: cents > ${least}
                outputs: [{to: prices, select: {id: id, each: cents / units}}]
              prices: {type: stream}
              shown: {type: sink, connector: console, input: prices}
              kept: {type: sink, connector: file, input: prices, options: {path: out.jsonl, overwrite: true}}
            """);
  }

  @Test
  void aFinishedRunIsSummedUpAndTheNextStartsAfresh() throws IOException {
    for (int pass = 0; pass < 2; pass++) {
      Invocation result = run();

      assertThat(result.code()).as(result.err()).isEqualTo(ExitCode.REJECTS);
      assertThat(result.out()).isEqualTo(ROWS);
      assertThat(result.err())
          .startsWith("node")
          .containsPattern("unitPrice +3 +2 +1\n")
          .contains("1 reject in " + state.resolve("rejects"));
      assertThat(rejects()).hasSize(1);
      assertThat(state.toFile().list())
          .containsExactlyInAnyOrder("millrace.state", "rejects", "flink-logs", "last-state");
    }
  }

  @Test
  void aClustersSlotsDoNotStallARunAndTheSummaryNamesTheRejectsFile() throws IOException {
    Files.writeString(
        app,
        """
        settings:
          rejects: {connector: file, options: {path: bad.jsonl}}
          flink: {taskmanager.numberOfTaskSlots: 1}
        """,
        StandardOpenOption.APPEND);
    Invocation result = run("--parallelism", "3");

    assertThat(result.out()).isEqualTo(ROWS);
    assertThat(result.err()).contains("1 reject in bad.jsonl");
  }

  @Test
  void theWarningsOfValidateComeFirstAndDoNotStopARun() throws IOException {
    Files.writeString(app, "  idle: {type: stream, input: orders}\n", StandardOpenOption.APPEND);
    String warnings =
        Invocation.of("validate", app.toString()).err().replace("prices is valid.\n", "");
    Invocation result = run();

    assertThat(warnings).contains("warning: in node 'idle'");
    assertThat(result.err()).startsWith(warnings);
    assertThat(result.out()).isEqualTo(ROWS);
  }

  @Test
  void aSecretStaysHiddenOnceItsPathIsResolved() {
    assertThat(run("--var", "input=./hunter2//x/").err())
        .contains("${input}")
        .doesNotContain("hunter2");
  }

  @Test
  void aRunThatCannotStartKeepsTheEarlierRejectsAndShowsNoSecret() throws IOException {
    run();
    Invocation result = run("--var", "input=hunter2.jsonl");

    assertThat(result.code()).isEqualTo(ExitCode.FAILED);
    assertThat(result.err()).hasLineCount(1).contains("${input}").doesNotContain("hunter2");
    assertThat(state.resolve("flink-logs/flink.log"))
        .content()
        .contains("${input}")
        .doesNotContain("hunter2");
    assertThat(rejects()).hasSize(1);
  }

  @Test
  void aRunThatFailedAfterItsFinalCheckpointResumesAtAnotherParallelism() throws IOException {
    failAfterTheFinalCheckpoint();
    Invocation result = run("--parallelism", "3");

    assertThat(result.code()).as(result.err()).isEqualTo(ExitCode.REJECTS);
    assertThat(result.err()).startsWith("Resuming");
    assertThat(result.out()).isEmpty();
    assertThat(directory.resolve("out.jsonl")).hasContent(ROWS);
    assertThat(rejects()).hasSize(1);
  }

  @Test
  void anEditedApplicationResumesOnlyWhenAsked() throws IOException {
    failAfterTheFinalCheckpoint();

    Invocation refused = run("--var", "least=1");
    assertThat(refused.code()).isEqualTo(ExitCode.REFUSED);
    assertThat(refused.err()).contains("edited", "--resume", "--fresh");

    assertThat(run("--var", "least=1", "--resume").err())
        .startsWith("Keeps its state: orders, kept.\nResuming");
    assertThat(directory.resolve("out.jsonl")).hasContent(ROWS);
  }

  @Test
  void stateThatNoLongerFitsIsKeptForTheApplicationThatItFits() throws IOException {
    failAfterTheFinalCheckpoint();
    String original = Files.readString(app);
    Files.writeString(app, original.replace("kept:", "renamed:"));

    Invocation misfit = run("--resume");
    assertThat(misfit.code()).isEqualTo(ExitCode.REFUSED);
    assertThat(misfit.err())
        .contains("Starts empty: renamed.", "Loses its state: kept", "--drop-state kept.");

    Files.writeString(app, original);
    assertThat(run("--resume").err()).startsWith("Resuming");
    assertThat(directory.resolve("out.jsonl")).hasContent(ROWS);
  }

  @Test
  void anotherMaximumParallelismIsRefusedAndTheStateKept() throws IOException {
    failAfterTheFinalCheckpoint();
    String original = Files.readString(app);
    Files.writeString(app, "settings: {flink: {pipeline.max-parallelism: 64}}\n" + original);

    Invocation refused = run();
    assertThat(refused.code()).isEqualTo(ExitCode.REFUSED);
    assertThat(refused.err()).contains("max-parallelism of 128");

    Files.writeString(app, original);
    assertThat(run().err()).startsWith("Resuming");
    assertThat(directory.resolve("out.jsonl")).hasContent(ROWS);
  }

  @Test
  void aChangedInputNeedsAFreshStart() throws IOException {
    failAfterTheFinalCheckpoint();
    Files.writeString(orders, "\n", StandardOpenOption.APPEND);

    Invocation refused = run("--resume");
    assertThat(refused.code()).isEqualTo(ExitCode.REFUSED);
    assertThat(refused.err()).hasLineCount(1).contains("'orders'", "--fresh");

    assertThat(run("--fresh").out()).isEqualTo(ROWS);
    assertThat(rejects()).hasSize(1);
  }

  @Test
  void aFullStandardOutputFailsTheRunAndTheNextStartsAgain() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };

    assertThat(Invocation.printingTo(full, arguments()))
        .isEqualTo(
            new Invocation(
                ExitCode.FAILED,
                "",
                "Cannot write to standard output: no space left on device.\n"));
    Invocation next = run();
    assertThat(next.err()).contains("starts again");
    assertThat(next.out()).isEqualTo(ROWS);
  }

  @Test
  void aFileIsNoStateDirectory() throws IOException {
    Files.createFile(state);

    assertThat(run())
        .isEqualTo(
            new Invocation(
                ExitCode.FAILED,
                "",
                "Cannot use the state directory " + state + ": it is not a directory.\n"));
  }

  /** Puts a directory where the file sink is to rename its file, once the job is running. */
  private void failAfterTheFinalCheckpoint() throws IOException {
    Path obstacle = directory.resolve("out.jsonl/obstacle");
    OutputStream obstructing =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            Files.createDirectories(obstacle);
          }
        };
    Invocation result = Invocation.printingTo(obstructing, arguments("--parallelism", "1"));
    assertThat(result.code()).isEqualTo(ExitCode.FAILED);
    assertThat(result.err()).hasLineCount(1).contains("out.jsonl");
    Files.delete(obstacle);
    Files.delete(obstacle.getParent());
  }

  private Invocation run(String... options) {
    return Invocation.of(arguments(options));
  }

  private String[] arguments(String... options) {
    return Stream.concat(
            Stream.of("run", app.toString(), "--state-dir", state.toString()), Stream.of(options))
        .toArray(String[]::new);
  }

  private List<String> rejects() throws IOException {
    List<String> lines = new ArrayList<>();
    try (var files = Files.newDirectoryStream(state.resolve("rejects"), "*.jsonl")) {
      for (Path file : files) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }
}
