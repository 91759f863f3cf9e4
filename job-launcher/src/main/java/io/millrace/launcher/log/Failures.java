package io.millrace.launcher.log;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.OutageException;
import io.millrace.launcher.rest.ClusterException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.runtime.client.JobInitializationException;
import org.apache.flink.runtime.state.BackendBuildingException;
import org.apache.flink.util.SerializedThrowable;
import org.apache.flink.util.StateMigrationException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Finds the one sentence that a user needs in a chain of exceptions. */
public final class Failures {
  private static final int LONGEST_CHAIN = 64;

  /** Java and RocksDB pass on only the system's words for a full disk, never its error number. */
  private static final List<String> FULL_DISK =
      List.of("No space left on device", "Disk quota exceeded", "Disc quota exceeded");

  private Failures() {}

  /** The sentence for a failure that the user can mend. */
  public static Optional<String> known(Throwable failure) {
    return known(failure, "the state directory");
  }

  /** The same, for a run: besides its connectors, Flink writes only to the state directory. */
  public static Optional<String> known(Throwable failure, Path stateDirectory) {
    return known(failure, "the state directory " + stateDirectory);
  }

  private static Optional<String> known(Throwable failure, String stateDirectory) {
    List<Throwable> chain = chain(failure);
    for (Throwable cause : chain) {
      if (cause instanceof ClusterException || cause instanceof ConnectorException) {
        return Optional.of(message(cause));
      }
    }
    for (Throwable cause : chain) {
      if (cause instanceof OutOfMemoryError) {
        return Optional.of(outOfMemory());
      }
      if (FULL_DISK.stream().anyMatch(message(cause)::contains)) {
        return Optional.of("Cannot write to " + stateDirectory + ": no space left on device.");
      }
    }
    return Optional.empty();
  }

  /**
   * The sentence for a failure that passes when a server is back.
   *
   * @param reached whether the job has reached all its servers. Only then does a lost connection
   *     count that no connector has called an outage.
   */
  public static Optional<String> outage(Throwable failure, boolean reached) {
    if (known(failure).isPresent()) {
      return Optional.empty();
    }
    for (Throwable cause : chain(failure)) {
      if (cause instanceof OutageException) {
        return Optional.of(message(cause));
      }
      if (reached && isLostConnection(cause)) {
        return Optional.of("A server is out of reach: " + firstLine(cause) + ".");
      }
    }
    return Optional.empty();
  }

  private static boolean isLostConnection(Throwable cause) {
    return cause instanceof SocketException
        || cause instanceof SocketTimeoutException
        || cause instanceof SQLRecoverableException
        || cause instanceof SQLTransientConnectionException
        || cause instanceof RetriableException;
  }

  private static String firstLine(Throwable cause) {
    return message(cause).lines().findFirst().orElse("").replaceFirst("\\.$", "");
  }

  public static String outOfMemory() {
    return "Out of memory: give Java a larger heap, as in MILLRACE_JAVA_OPTS=-Xmx8g. If state is in"
        + " memory, 'state: disk' in settings also helps.";
  }

  /** Whether a job that was to start from a checkpoint failed while it took in that state. */
  public static boolean inRestore(Throwable failure) {
    return chain(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof JobInitializationException
                    || cause instanceof BackendBuildingException
                    || cause instanceof StateMigrationException);
  }

  /**
   * The sentence for a failure in the code that Flink generated for one of these nodes' queries.
   */
  public static Optional<String> inQuery(Throwable failure, List<String> nodes) {
    List<Throwable> chain = chain(failure);
    Throwable deepest = chain.get(chain.size() - 1);
    // Generated classes have no package. Ours come between them and what fails further on.
    boolean generated =
        Arrays.stream(deepest.getStackTrace())
            .map(StackTraceElement::getClassName)
            .filter(name -> name.startsWith("io.millrace.") || name.matches("\\w+\\$\\d+"))
            .findFirst()
            .filter(name -> !name.contains("."))
            .isPresent();
    if (!generated || nodes.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "The query of node '%s' failed: %s; Flink SQL rejects no row, so guard against this with try_cast, nullif or a condition."
            .formatted(String.join("' or '", nodes), firstLine(deepest)));
  }

  /** The sentence for any other failure, from the first line of its deepest cause. */
  public static String unexpected(Throwable failure) {
    List<Throwable> chain = chain(failure);
    Throwable deepest = chain.get(chain.size() - 1);
    String reason =
        (deepest instanceof ClassNotFoundException ? "there is no class " : "")
            + message(deepest).lines().findFirst().orElse("");
    return "Millrace failed: " + reason + (reason.endsWith(".") ? "" : ".");
  }

  private static String message(Throwable cause) {
    return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
  }

  private static List<Throwable> chain(Throwable failure) {
    return Stream.iterate(original(failure), Objects::nonNull, cause -> original(cause.getCause()))
        .limit(LONGEST_CHAIN)
        .toList();
  }

  private static @Nullable Throwable original(@Nullable Throwable cause) {
    return cause instanceof SerializedThrowable serialized
        ? serialized.deserializeError(Failures.class.getClassLoader())
        : cause;
  }
}
