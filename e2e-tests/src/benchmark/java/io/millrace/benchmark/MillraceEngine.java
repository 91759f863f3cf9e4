package io.millrace.benchmark;

import io.millrace.benchmark.bids.Feed;
import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Millrace through its command line.
 *
 * @param tolerant whether the sources have a tolerance; without one the input may be in any order
 */
record MillraceEngine(String name, boolean tolerant) implements Engine {
  private static final String OPTIONS = "MILLRACE_JAVA_OPTS";

  @Override
  public boolean runs(Workload workload) {
    return true;
  }

  @Override
  public int divisor(Workload workload) {
    return 1;
  }

  @Override
  public List<String> prepare(Workload workload, List<FeedFile> inputs, Path directory, Setup setup)
      throws IOException {
    Files.writeString(
        directory.resolve("app.yaml"), application(workload, inputs, directory, setup));
    return command("run", setup);
  }

  /** One of Millrace's commands, on the {@code app.yaml} of the working directory. */
  static List<String> command(String verb, Setup setup) {
    List<String> command = new ArrayList<>();
    if (!setup.millraceFlags().isEmpty()) {
      String inherited = System.getenv().getOrDefault(OPTIONS, "");
      command.add("env");
      command.add(OPTIONS + "=" + inherited + " " + String.join(" ", setup.millraceFlags()));
    }
    command.addAll(List.of(setup.repository().resolve("millrace").toString(), verb, "app.yaml"));
    return command;
  }

  /** What an application has above its nodes. */
  static String head(String name, Settings settings) {
    return "name: %s\n%s\nnodes:\n".formatted(name, settings.yaml());
  }

  private String application(
      Workload workload, List<FeedFile> inputs, Path directory, Setup setup) {
    StringBuilder yaml = new StringBuilder(head(workload.name(), setup.settings()));
    for (FeedFile input : inputs) {
      yaml.append(
          source(workload, input.feed(), directory.relativize(input.path()), setup).indent(2));
    }
    for (Query query : workload.queries()) {
      yaml.append(query.millrace().indent(2));
      yaml.append(sink(query, setup).indent(2));
    }
    return yaml.toString();
  }

  private static String sink(Query query, Setup setup) {
    String partitions =
        query.partitionBy().isEmpty() ? "" : ", partitionBy: " + query.partitionBy();
    Outside target = setup.outside().getOrDefault(query.name(), files(query.name() + partitions));
    return "%s: {type: sink, connector: %s, options: %s%s}"
        .formatted(
            query.name(),
            target.connector(),
            target.options(),
            query.primaryKey().isEmpty() ? "" : ", primaryKey: " + query.primaryKey());
  }

  private static Outside files(String path) {
    return new Outside("file", "{path: " + path + "}", Map.of());
  }

  private String source(Workload workload, Feed feed, Path file, Setup setup) {
    Outside origin = setup.outside().getOrDefault(feed.name(), files(file.toString()));
    String attributes =
        workload.fields(feed).stream()
            .map(field -> field.key() + ": " + field.type())
            .collect(Collectors.joining(", "));
    String source =
        """
        %s:
          type: source
          connector: %s
          options: %s
          attributes: {%s}
        """
            .formatted(feed.name(), origin.connector(), origin.options(), attributes);
    String tolerance = tolerant && feed.inOrder() ? ", tolerance: " + FeedFile.TOLERANCE : "";
    return feed.timed() ? source + "  time: {attribute: ts" + tolerance + "}\n" : source;
  }
}
