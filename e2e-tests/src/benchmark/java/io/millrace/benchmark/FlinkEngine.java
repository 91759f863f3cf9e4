package io.millrace.benchmark;

import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.FlinkSqlQuery;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A peer on an embedded Flink, which finds its {@code config.yaml} in its working directory. */
record FlinkEngine(String name, Class<?> main, Class<? extends Query> form) implements Engine {
  @Override
  public boolean runs(Workload workload) {
    return workload.has(form);
  }

  @Override
  public int divisor(Workload workload) {
    return form == FlinkSqlQuery.class ? workload.shares().heap() : 1;
  }

  @Override
  public List<String> prepare(Workload workload, List<FeedFile> inputs, Path directory, Setup setup)
      throws IOException {
    Files.writeString(
        directory.resolve("config.yaml"),
        """
        parallelism.default: %d
        state.backend.type: %s
        state.backend.rocksdb.use-bloom-filter: true
        state.backend.rocksdb.memory.partitioned-index-filters: true
        state.backend.rocksdb.compaction.level.use-dynamic-size: true
        state.backend.rocksdb.compression.per.level: LZ4_COMPRESSION
        execution.checkpointing.interval: %s
        execution.checkpointing.dir: "%s"
        execution.checkpointing.incremental: true
        restart-strategy.type: none
        pipeline.object-reuse: true
        pipeline.generic-types: false
        taskmanager.memory.managed.size: 1g
        rest.address: 127.0.0.1
        rest.bind-address: 127.0.0.1
        jobmanager.rpc.address: 127.0.0.1
        jobmanager.bind-host: 127.0.0.1
        taskmanager.host: 127.0.0.1
        taskmanager.bind-host: 127.0.0.1
        """
            .formatted(
                setup.settings().parallelism(),
                setup.settings().state() == Settings.State.DISK ? "rocksdb" : "hashmap",
                setup.settings().checkpoint(),
                directory.resolve("checkpoints").toUri()));
    for (Map.Entry<String, Outside> table : setup.outside().entrySet()) {
      table.getValue().saveFor(table.getKey(), directory);
    }
    List<String> arguments = new ArrayList<>(List.of(workload.name()));
    inputs.forEach(input -> arguments.add(input.path().toString()));
    return setup.java("flink", main.getName(), arguments);
  }
}
