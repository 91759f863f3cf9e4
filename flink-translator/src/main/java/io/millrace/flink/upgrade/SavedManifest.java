package io.millrace.flink.upgrade;

import io.millrace.connectors.event.EventBlock;
import io.millrace.flink.saved.Metadata;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.checkpoint.MasterTriggerRestoreHook;
import org.apache.flink.streaming.api.checkpoint.WithMasterCheckpointHook;
import org.jspecify.annotations.Nullable;

/** Puts a job's manifest into the metadata of each checkpoint and savepoint, and reads it there. */
public final class SavedManifest
    implements FilterFunction<EventBlock>, WithMasterCheckpointHook<String> {
  private static final long serialVersionUID = 1L;
  private static final String NAME = "millrace";

  private final String text;

  /** Flink finds hooks only in functions, so this is one that lets everything pass. */
  public SavedManifest(StateManifest manifest) {
    text = manifest.text();
  }

  /**
   * The manifest in a checkpoint or savepoint, unless no Millrace job took it.
   *
   * @throws ConnectorException if a later release wrote it
   */
  static Optional<StateManifest> in(Metadata metadata) {
    return metadata.content().getMasterStates().stream()
        .filter(state -> state.name().equals(NAME))
        .findFirst()
        .map(state -> StateManifest.parse(new String(state.bytes(), StandardCharsets.UTF_8)));
  }

  /** The same, by the directory or the metadata file, on any file system that Flink has. */
  public static Optional<StateManifest> readFrom(String pointer) throws IOException {
    return in(Metadata.at(pointer));
  }

  @Override
  public boolean filter(EventBlock block) {
    return true;
  }

  @Override
  public MasterTriggerRestoreHook<String> createMasterTriggerRestoreHook() {
    return new Hook(text);
  }

  private record Hook(String text)
      implements MasterTriggerRestoreHook<String>, SimpleVersionedSerializer<String> {
    @Override
    public String getIdentifier() {
      return NAME;
    }

    @Override
    public CompletableFuture<String> triggerCheckpoint(
        long checkpoint, long timestamp, Executor executor) {
      return CompletableFuture.completedFuture(text);
    }

    @Override
    public void restoreCheckpoint(long checkpoint, @Nullable String saved) {
      if (saved != null) {
        StateManifest.parse(saved);
      }
    }

    @Override
    public SimpleVersionedSerializer<String> createCheckpointDataSerializer() {
      return this;
    }

    @Override
    public int getVersion() {
      return StateManifest.FORMAT;
    }

    @Override
    public byte[] serialize(String manifest) {
      return manifest.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String deserialize(int version, byte[] bytes) {
      return new String(bytes, StandardCharsets.UTF_8);
    }
  }
}
