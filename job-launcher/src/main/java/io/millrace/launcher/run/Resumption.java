package io.millrace.launcher.run;

import io.millrace.flink.Millrace;
import io.millrace.flink.upgrade.StateChanges;
import io.millrace.launcher.state.Consent;
import io.millrace.launcher.state.RefusedException;
import io.millrace.launcher.state.RunRecord;
import io.millrace.launcher.state.Start;
import io.millrace.launcher.state.StateDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * An interrupted run, and where it can go on from.
 *
 * @param afresh the nodes that do not go on from their saved state
 */
record Resumption(RunRecord earlier, Path checkpoint, Set<String> afresh) {
  /**
   * The run to go on with, if there is one.
   *
   * @throws RefusedException if it can be neither resumed nor dropped unasked
   */
  static Optional<Resumption> find(
      StateDirectory state, Millrace app, Run.Request request, Consumer<String> say)
      throws IOException {
    Start start = request.start();
    Optional<RunRecord> earlier = state.unfinished();
    if (earlier.isEmpty() || start == Start.FRESH) {
      return Optional.empty();
    }
    Optional<Path> checkpoint = state.newestCheckpoint();
    if (checkpoint.isEmpty()) {
      say.accept(
          "The last run was interrupted before its first checkpoint, so this one starts again.");
      return Optional.empty();
    }
    boolean edited = !earlier.get().application().equals(app.fingerprint());
    if (edited && start != Start.RESUME) {
      throw new RefusedException(
          "The application or its variables were edited since its run was interrupted: add --resume to go on with that run's state, or --fresh to start again.");
    }
    // The fingerprint leaves out Flink's options, of which one can stand in the way.
    Optional<StateChanges> changes =
        app.changesSince(EmbeddedOptions.uri(checkpoint.get()))
            .filter(each -> edited || each.obstacle() != null);
    changes.ifPresent(each -> Consent.require(each, request.dropped(), say));
    return Optional.of(
        new Resumption(
            earlier.get(), checkpoint.get(), changes.map(StateChanges::afresh).orElse(Set.of())));
  }

  /** Readies the state directory for the run that goes on, unless its input has changed. */
  void begin(StateDirectory state, RunRecord next, Consumer<String> say) throws IOException {
    Optional<String> changed = earlier.without(afresh).changedInput(next);
    if (changed.isPresent()) {
      throw new RefusedException(
          "The input of source '%s' changed since the run was interrupted, so resuming would give wrong rows: add --fresh to start again."
              .formatted(changed.get()));
    }
    state.keepOnly(checkpoint);
    say.accept("Resuming the interrupted run from " + checkpoint + ".");
  }
}
