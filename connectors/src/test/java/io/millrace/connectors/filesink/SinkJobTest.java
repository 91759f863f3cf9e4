package io.millrace.connectors.filesink;

import static io.millrace.connectors.filesink.SinkFixture.files;
import static io.millrace.connectors.filesink.SinkFixture.lines;
import static io.millrace.connectors.filesink.SinkFixture.options;
import static io.millrace.connectors.filesink.SinkFixture.visibleLines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.Connectors;
import io.millrace.connectors.Console;
import io.millrace.connectors.LoopbackCluster;
import io.millrace.connectors.StandardOutput;
import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventBlockType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.InjectMiniCluster;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sinks in whole jobs. */
@Timeout(120)
class SinkJobTest {
  @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();

  private static final int ROWS = 60;
  private static final Console UNUSED = new StandardOutput(false);

  @TempDir Path directory;
  @TempDir Path checkpoints;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void allPartsShowWhenTheJobEndsWithNoWaitForACheckpoint(boolean checkpointed) throws Exception {
    StreamExecutionEnvironment env = environment(3);
    if (checkpointed) {
      env.enableCheckpointing(Duration.ofDays(1).toMillis());
    }
    write(blocks(env), false, "path", "out");

    assertThat(env.getStreamGraph(false).getJobGraph().getNumberOfVertices()).isOne();
    env.execute();
    assertThat(files(directory)).allMatch(file -> file.toString().endsWith(".jsonl"));
    assertThat(visibleLines(directory)).containsExactlyInAnyOrderElementsOf(lines(ROWS));
  }

  @ParameterizedTest
  @CsvSource({
    "out,exactlyOnce,2,3",
    "out,exactlyOnce,3,1",
    "out,atLeastOnce,2,3",
    "out.jsonl,exactlyOnce,1,1",
    "out.jsonl,atLeastOnce,1,1"
  })
  void aResumedRunEndsWithEachRowOnce(
      String path, String delivery, int before, int after, @InjectMiniCluster MiniCluster cluster)
      throws Exception {
    StreamExecutionEnvironment first = environment(before);
    write(paced(first, new FailLate()), false, "path", path, "delivery", delivery);
    JobClient job = first.executeAsync();
    assertThatThrownBy(() -> job.getJobExecutionResult().get())
        .isInstanceOf(ExecutionException.class)
        .hasRootCauseMessage(FailLate.MESSAGE);

    StreamExecutionEnvironment second = environment(after);
    second.configure(
        new Configuration()
            .set(StateRecoveryOptions.SAVEPOINT_PATH, lastCheckpoint(cluster, job.getJobID())));
    write(paced(second, new Pass()), true, "path", path, "delivery", delivery);
    second.execute();

    assertThat(files(directory)).noneMatch(SinkFixture::isHidden);
    assertThat(visibleLines(directory)).containsExactlyInAnyOrderElementsOf(lines(ROWS));
  }

  @Test
  void aJobThatRestartsItselfEndsWithEachRowOnce() throws Exception {
    StreamExecutionEnvironment env = environment(3);
    env.configure(
        new Configuration()
            .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
            .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 3)
            .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ZERO));
    write(paced(env, new FailLate()), false, "path", "out", "partitionBy", "tag");
    env.execute();

    assertThat(files(directory)).noneMatch(SinkFixture::isHidden);
    assertThat(visibleLines(directory)).containsExactlyInAnyOrderElementsOf(lines(ROWS));
    assertThat(visibleLines(directory.resolve("out/tag=t1")))
        .hasSize(ROWS / 3)
        .allMatch(line -> line.contains("t1"));
  }

  @Test
  void overwriteRemovesEarlierPartsAndNothingElseAndOnlyWhenTheJobRuns() throws Exception {
    StreamExecutionEnvironment first = environment(2);
    write(blocks(first), false, "path", "out", "partitionBy", "tag");
    first.execute();
    Path readme = Files.createFile(directory.resolve("out/README"));
    Path input = Files.createFile(directory.resolve("out/part-00000.jsonl"));
    List<Path> earlier = files(directory);

    assertThatThrownBy(() -> write(blocks(environment(1)), false, "path", "out"))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContainingAll(directory.resolve("out").toString(), "overwrite: true");
    StreamExecutionEnvironment second = environment(3);
    write(blocks(second), false, "path", "out", "overwrite", "true");
    assertThat(files(directory)).isEqualTo(earlier);

    second.execute();
    assertThat(files(directory)).contains(readme, input);
    assertThat(directory.resolve("out/tag=t0")).doesNotExist();
    assertThat(visibleLines(directory)).containsExactlyInAnyOrderElementsOf(lines(ROWS));
  }

  @Test
  void twoSinksCannotShareAPath() {
    DataStream<EventBlock> blocks = blocks(environment(1));
    write(blocks, false, "path", "out");

    assertThatThrownBy(() -> write(blocks, false, "path", "./out/"))
        .hasMessageStartingWith("Two sinks write");
  }

  @Test
  void aTargetThatBreaksEndsTheJobWithItsNameAndNoRestart() throws Exception {
    StreamExecutionEnvironment env = restartingForever();
    write(blocks(env), false, "path", "out/rows.csv");
    Files.createFile(directory.resolve("out"));

    assertThat(sentenceOf(env)).startsWith("Cannot write " + directory.resolve("out/rows.csv"));
  }

  @Test
  void aClosedConsoleEndsTheJob() {
    StreamExecutionEnvironment env = restartingForever();
    Connectors.load()
        .sink("console")
        .write(blocks(env), SinkFixture.settings(options(directory), false, new ClosedConsole()));

    assertThat(sentenceOf(env)).isEqualTo("Cannot write to standard output: broken pipe.");
  }

  @Test
  void discardTakesEveryRowOnTheTaskThatMadeIt() throws Exception {
    StreamExecutionEnvironment env = environment(2);
    Connectors.load()
        .sink("discard")
        .write(blocks(env), SinkFixture.settings(options(directory), false, UNUSED));

    assertThat(env.getStreamGraph(false).getJobGraph().getNumberOfVertices()).isOne();
    env.execute();
    assertThat(directory).isEmptyDirectory();
  }

  private void write(DataStream<EventBlock> blocks, boolean resumed, String... options) {
    Connectors.load()
        .sink("file")
        .write(blocks, SinkFixture.settings(options(directory, options), resumed, UNUSED));
  }

  private StreamExecutionEnvironment environment(int parallelism) {
    Configuration configuration =
        new Configuration()
            .set(RestartStrategyOptions.RESTART_STRATEGY, "none")
            .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, checkpoints.toUri().toString())
            .set(
                CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    return StreamExecutionEnvironment.getExecutionEnvironment(configuration)
        .setParallelism(parallelism);
  }

  private StreamExecutionEnvironment restartingForever() {
    StreamExecutionEnvironment env = environment(1).enableCheckpointing(1000);
    env.configure(
        new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay"));
    return env;
  }

  private static String sentenceOf(StreamExecutionEnvironment env) {
    Throwable failure = catchThrowable(env::execute);
    return ExceptionUtils.findThrowable(failure, ConnectorException.class)
        .orElseThrow()
        .getMessage();
  }

  private static DataStream<EventBlock> blocks(StreamExecutionEnvironment env) {
    return env.fromSequence(0, ROWS - 1).map(new Pass(), EventBlockType.INSTANCE);
  }

  /** Six rows come between one checkpoint and the next. */
  private static DataStream<EventBlock> paced(StreamExecutionEnvironment env, Pass mapper) {
    env.enableCheckpointing(20);
    DataGeneratorSource<Long> ids =
        new DataGeneratorSource<>(id -> id, ROWS, RateLimiterStrategy.perCheckpoint(6), Types.LONG);
    return env.fromSource(ids, WatermarkStrategy.noWatermarks(), "ids")
        .uid("ids")
        .map(mapper, EventBlockType.INSTANCE)
        .uid("blocks");
  }

  private static String lastCheckpoint(MiniCluster cluster, JobID job) throws Exception {
    return cluster
        .getArchivedExecutionGraph(job)
        .get()
        .getCheckpointStatsSnapshot()
        .getHistory()
        .getLatestCompletedCheckpoint()
        .getExternalPath();
  }

  private static class Pass extends RichMapFunction<Long, EventBlock> {
    private static final long serialVersionUID = 1L;

    @Override
    public EventBlock map(Long id) {
      return SinkFixture.block(id);
    }
  }

  /** On its first attempt it fails at the last row, which comes after several checkpoints. */
  private static final class FailLate extends Pass {
    private static final long serialVersionUID = 1L;
    static final String MESSAGE = "a planned failure";

    @Override
    public EventBlock map(Long id) {
      if (id == ROWS - 1 && getRuntimeContext().getTaskInfo().getAttemptNumber() == 0) {
        throw new IllegalStateException(MESSAGE);
      }
      return super.map(id);
    }
  }

  private record ClosedConsole() implements Console {
    @Override
    public void print(byte[] lines, int length) throws IOException {
      throw new IOException("Broken pipe");
    }

    @Override
    public boolean isTerminal() {
      return false;
    }
  }
}
