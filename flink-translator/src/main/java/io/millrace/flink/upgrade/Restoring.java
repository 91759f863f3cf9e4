package io.millrace.flink.upgrade;

import io.millrace.connectors.ConnectorException;
import io.millrace.flink.saved.Metadata;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Keeps a job from starting where it would lose saved state unasked, however it is submitted. */
public final class Restoring {
  private Restoring() {}

  /**
   * What would become of the state in a checkpoint or savepoint, if a Millrace job took it.
   *
   * @throws ConnectorException if it cannot be read
   */
  public static Optional<StateChanges> changes(String savepoint, StateManifest next) {
    try {
      Metadata metadata = Metadata.at(savepoint);
      return SavedManifest.in(metadata)
          .map(
              saved ->
                  metadata.isSavepoint()
                      ? StateChanges.between(saved, next)
                      : StateChanges.sinceCheckpoint(saved, next));
    } catch (IOException unreadable) {
      throw ConnectorException.cannot("read the saved state in", savepoint, unreadable);
    }
  }

  /**
   * Publishes a job's manifest, and compares it with that of the state which it is to start from.
   *
   * @throws ConnectorException if that does not all fit, and Flink is not told to allow a loss
   */
  public static void prepare(StreamExecutionEnvironment env, StateManifest manifest) {
    ReadableConfig options = env.getConfiguration();
    Map<String, String> parameters =
        new HashMap<>(options.getOptional(PipelineOptions.GLOBAL_JOB_PARAMETERS).orElse(Map.of()));
    parameters.putAll(env.getConfig().getGlobalJobParameters().toMap());
    parameters.put(StateManifest.PARAMETER, manifest.text());
    Configuration added =
        new Configuration().set(PipelineOptions.GLOBAL_JOB_PARAMETERS, parameters);
    if (!options.get(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)) {
      options
          .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
          .flatMap(savepoint -> changes(savepoint, manifest))
          .ifPresent(changes -> allow(changes, added));
    }
    env.configure(added);
  }

  private static void allow(StateChanges changes, Configuration options) {
    Optional<String> refusal = changes.refusal();
    if (refusal.isPresent()) {
      throw new ConnectorException(refusal.get());
    }
    options.set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, changes.dropsAny());
  }
}
