package io.millrace.connectors.filesource;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.connectors.LoopbackCluster;
import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.filesource.Samples.Seen;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class SourceJobTest {
  @RegisterExtension static final MiniClusterExtension CLUSTER = LoopbackCluster.extension();

  private static final AtomicBoolean FAILED = new AtomicBoolean();

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({", , 3", "10, job, 1", "10, job, 3", ", job, 2"})
  void givesEachRecordOnceAcrossAFailure(Long tolerance, String group, int parallelism)
      throws Exception {
    Samples samples = new Samples(directory, new Random(7), 5, 600);
    ReadPlan plan =
        Samples.plan(directory, Samples.byTs(tolerance), group)
            .with(new ReadPlan.Sizes(64, 4096, 20_000));
    FAILED.set(false);
    StreamExecutionEnvironment env = environment(parallelism);
    env.enableCheckpointing(10);
    List<String> seen =
        read(env, plan).process(new FailAfterCheckpoint()).executeAndCollect(100_000);
    assertThat(FAILED).isTrue();
    assertThat(seen.stream().sorted().toList())
        .isEqualTo(samples.expected(tolerance).stream().map(Seen::toString).sorted().toList());
  }

  @Test
  void aSourceFarAheadWaitsForAnotherOfItsGroup() throws Exception {
    int count = 1_000_000;
    ReadPlan.Sizes sizes = new ReadPlan.Sizes(4096, 4096, 0);
    Path early = Files.createDirectory(directory.resolve("early"));
    Path late = Files.createDirectory(directory.resolve("late"));
    Files.writeString(early.resolve("a.csv"), "id,ts\n" + "1,1\n".repeat(count));
    Files.writeString(late.resolve("a.csv"), "id,ts\n" + "1,9\n".repeat(count));
    StreamExecutionEnvironment env = environment(1);
    List<Long> times =
        read(env, Samples.plan(early, Samples.byTs(0L), "job").with(sizes))
            .union(read(env, Samples.plan(late, Samples.byTs(0L), "job").with(sizes)))
            .map(
                (MapFunction<EventBlock, Long>)
                    block -> new EventCursor(2).openAtLast(block).time(),
                Types.LONG)
            .executeAndCollect(100_000);
    int earlyBlocks = Collections.frequency(times, 1L);
    assertThat(times.lastIndexOf(1L) - earlyBlocks).isLessThan(earlyBlocks * 3 / 4);
  }

  private static StreamExecutionEnvironment environment(int parallelism) {
    return StreamExecutionEnvironment.getExecutionEnvironment(
            Configuration.fromMap(
                Map.of(
                    "pipeline.generic-types", "false",
                    "restart-strategy.type", "fixed-delay",
                    "restart-strategy.fixed-delay.attempts", "1",
                    "restart-strategy.fixed-delay.delay", "0s")))
        .setParallelism(parallelism);
  }

  private static DataStream<EventBlock> read(StreamExecutionEnvironment env, ReadPlan plan) {
    return env.fromSource(
        new FileSource(plan, false), WatermarkStrategy.noWatermarks(), plan.name());
  }

  /** Marks events that are behind the watermark, and fails once when a checkpoint is complete. */
  private static final class FailAfterCheckpoint extends ProcessFunction<EventBlock, String>
      implements CheckpointListener {
    private static final long serialVersionUID = 1L;

    @Override
    public void processElement(EventBlock block, Context context, Collector<String> out) {
      long watermark = context.timerService().currentWatermark();
      Samples.read(block)
          .forEach(seen -> out.collect(seen.time() > watermark ? seen.toString() : "behind"));
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) {
      if (FAILED.compareAndSet(false, true)) {
        throw new IllegalStateException("A failure on purpose.");
      }
    }
  }
}
