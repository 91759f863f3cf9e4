package io.millrace.flink;

import io.millrace.flink.translate.OptionRules;
import io.millrace.flink.upgrade.StatePlan;
import io.millrace.spec.graph.Settings;
import io.millrace.spec.graph.TypedGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.state.rocksdb.RocksDBConfigurableOptions;
import org.apache.flink.state.rocksdb.RocksDBOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.rocksdb.CompressionType;

/** The Flink options under which an application runs. */
final class FlinkOptions {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int RESTARTS = 10;

  private FlinkOptions() {}

  /** What the application's settings ask for. */
  static Configuration of(TypedGraph graph) {
    Settings settings = graph.settings();
    Configuration options = new Configuration();
    options.set(PipelineOptions.NAME, graph.name());
    options.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, settings.checkpoint());
    options.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    options.set(
        StateBackendOptions.STATE_BACKEND,
        settings.state() == Settings.State.DISK ? "rocksdb" : "hashmap");
    options.set(
        CheckpointingOptions.INCREMENTAL_CHECKPOINTS, settings.state() == Settings.State.DISK);
    if (settings.state() == Settings.State.DISK) {
      // Each new key is looked for first, and is in none of the files.
      options.set(RocksDBConfigurableOptions.USE_BLOOM_FILTER, true);
      // A file's whole index soon outgrows the cache, and would be unpacked again for each key.
      options.set(RocksDBOptions.USE_PARTITIONED_INDEX_FILTERS, true);
      // Compaction then rewrites less, and takes less time over what it does.
      options.set(RocksDBConfigurableOptions.USE_DYNAMIC_LEVEL_SIZE, true);
      options.set(
          RocksDBConfigurableOptions.COMPRESSION_PER_LEVEL,
          List.of(CompressionType.LZ4_COMPRESSION));
    }
    // Left to itself, Flink would fix this by the parallelism of the first run.
    options.set(PipelineOptions.MAX_PARALLELISM, StatePlan.DEFAULT_SHARDS);
    // A library must not replace a class that Millrace itself uses.
    options.set(CoreOptions.CLASSLOADER_RESOLVE_ORDER, "parent-first");
    // Hadoop uses the job's class loader as the process ends, for which Flink would print an error.
    options.set(CoreOptions.CHECK_LEAKED_CLASSLOADER, false);
    if (settings.parallelism() != null) {
      options.set(CoreOptions.DEFAULT_PARALLELISM, settings.parallelism());
    }
    settings.flink().forEach(options::setString);
    return options;
  }

  /**
   * Gives an environment the application's options, where it has none of its own.
   *
   * @param stateDirectory takes the checkpoints of a job in this process that has no place for them
   */
  static void apply(TypedGraph graph, StreamExecutionEnvironment env, Path stateDirectory) {
    ReadableConfig own = env.getConfiguration();
    Configuration options = new Configuration();
    if (own.getOptional(RestartStrategyOptions.RESTART_STRATEGY).isEmpty()) {
      options.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
      options.set(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS, RESTARTS);
    }
    if (isLocal(env)) {
      options.set(
          CheckpointingOptions.CHECKPOINTS_DIRECTORY,
          stateDirectory.resolve("checkpoints").toUri().toString());
      options.set(RestOptions.BIND_ADDRESS, LOOPBACK);
      options.set(JobManagerOptions.BIND_HOST, LOOPBACK);
      options.set(TaskManagerOptions.BIND_HOST, LOOPBACK);
    }
    options.addAll(of(graph));
    options.addAll(Configuration.fromMap(own.toMap()));
    options.addAll(OptionRules.required());
    env.configure(options);
  }

  /**
   * Whether the job may start from saved state. With high availability it can without being given
   * any: each new JobManager of an application builds the job again, and then recovers it.
   */
  static boolean mayResume(StreamExecutionEnvironment env) {
    ReadableConfig options = env.getConfiguration();
    return options.getOptional(StateRecoveryOptions.SAVEPOINT_PATH).isPresent()
        || !options.get(HighAvailabilityOptions.HA_MODE).equalsIgnoreCase("none");
  }

  /** Whether the job will run in this process. */
  static boolean isLocal(StreamExecutionEnvironment env) {
    return Set.of("local", "minicluster")
        .contains(env.getConfiguration().getOptional(DeploymentOptions.TARGET).orElse("local"));
  }
}
