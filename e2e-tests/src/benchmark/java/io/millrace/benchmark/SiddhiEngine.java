package io.millrace.benchmark;

import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.peer.SiddhiPeer;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.SharedQuery;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Siddhi as a library. It keeps its state on the heap and takes no checkpoints. */
record SiddhiEngine(String name) implements Engine {
  @Override
  public boolean runs(Workload workload) {
    return workload.has(SharedQuery.class);
  }

  @Override
  public int divisor(Workload workload) {
    return 1;
  }

  @Override
  public List<String> prepare(Workload workload, List<FeedFile> inputs, Path directory, Setup setup)
      throws IOException {
    String outputs = workload.queries().stream().map(Query::name).collect(Collectors.joining(","));
    List<String> arguments = new ArrayList<>(List.of("app.siddhi", outputs));
    StringBuilder application = new StringBuilder();
    for (FeedFile input : inputs) {
      String stream = input.feed().name();
      arguments.add(stream + "=" + input.path());
      application.append(
          workload.fields(input.feed()).stream()
              .map(field -> field.key() + " " + field.type())
              .collect(Collectors.joining(", ", "define stream " + stream + " (", ");\n")));
    }
    workload.as(SharedQuery.class).forEach(query -> application.append(query.siddhi()));
    Files.writeString(directory.resolve("app.siddhi"), application);
    // It is faster so, while the Flink peers are not.
    return setup.withUsualGenerations().java("siddhi", SiddhiPeer.class.getName(), arguments);
  }
}
