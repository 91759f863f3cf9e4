package io.millrace.launcher.job;

import io.millrace.connectors.ConnectorException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The program arguments of a packaged job.
 *
 * @param directory what relative paths are relative to; null keeps the application's own
 * @param dropState the nodes whose saved state may be lost
 */
public record JobArguments(
    Map<String, String> variables,
    @Nullable Integer parallelism,
    @Nullable String checkpoints,
    @Nullable String directory,
    List<String> dropState) {
  private static final String VAR = "--var";
  private static final String PARALLELISM = "--parallelism";
  private static final String CHECKPOINTS = "--checkpoint-dir";
  private static final String DIRECTORY = "--app-dir";
  private static final String DROP_STATE = "--drop-state";

  /**
   * Reads a job's arguments. Besides {@code --var NAME=VALUE}, a variable may be set in Flink's
   * manner, as {@code --NAME VALUE}, or as {@code NAME=VALUE}.
   *
   * @throws ConnectorException if they cannot be read
   */
  static JobArguments parse(List<String> words) {
    Map<String, String> variables = new LinkedHashMap<>();
    Map<String, String> options = new HashMap<>();
    List<String> dropState = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      String[] parts = word.split("=", 2);
      if (parts.length == 1 && !(word.startsWith("--") && rest.hasNext())) {
        throw usage();
      }
      String value = parts.length == 2 ? parts[1] : rest.next();
      switch (parts[0]) {
        case VAR -> {
          String[] setting = value.split("=", 2);
          if (setting.length == 1) {
            throw usage();
          }
          variables.put(setting[0], setting[1]);
        }
        case PARALLELISM, CHECKPOINTS, DIRECTORY -> options.put(parts[0], value);
        case DROP_STATE -> dropState.add(value);
        default -> variables.put(parts[0].replaceFirst("^--", ""), value);
      }
    }
    String parallelism = options.get(PARALLELISM);
    if (parallelism != null && !parallelism.matches("[1-9]\\d{0,4}")) {
      throw new ConnectorException(PARALLELISM + " takes a whole number from 1.");
    }
    return new JobArguments(
        variables,
        parallelism == null ? null : Integer.valueOf(parallelism),
        options.get(CHECKPOINTS),
        options.get(DIRECTORY),
        dropState);
  }

  /** Repeats no argument, since it may be a secret. */
  private static ConnectorException usage() {
    return new ConnectorException(
        "The job's arguments cannot be read: it takes %s NAME=VALUE, %s N, %s URL, %s DIR and %s NODE."
            .formatted(VAR, PARALLELISM, CHECKPOINTS, DIRECTORY, DROP_STATE));
  }

  /** The same, where these nodes may lose their state. */
  public JobArguments dropping(List<String> nodes) {
    return new JobArguments(variables, parallelism, checkpoints, directory, nodes);
  }

  /** What {@link #parse} reads. */
  public List<String> words() {
    List<String> words = new ArrayList<>();
    variables.forEach((name, value) -> words.add(VAR + "=" + name + "=" + value));
    Optional.ofNullable(parallelism).ifPresent(value -> words.add(PARALLELISM + "=" + value));
    Optional.ofNullable(checkpoints).ifPresent(value -> words.add(CHECKPOINTS + "=" + value));
    Optional.ofNullable(directory).ifPresent(value -> words.add(DIRECTORY + "=" + value));
    dropState.forEach(node -> words.add(DROP_STATE + "=" + node));
    return words;
  }
}
