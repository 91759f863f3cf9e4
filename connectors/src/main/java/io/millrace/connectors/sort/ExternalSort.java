package io.millrace.connectors.sort;

import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.EventMerge;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sorts more events than fit in memory. When it holds too many blocks, it merges them into a run on
 * disk. Input that is already in order passes both merges as whole blocks.
 */
public final class ExternalSort implements Closeable {
  /** Other sorts and the job's state need the heap too. */
  private static final long SHARE = Runtime.getRuntime().maxMemory() / 16;

  private final Path directory;
  private final long runBytes;
  private final EventMerge merge;
  private final Deque<SpillFile> files = new ArrayDeque<>();

  /**
   * A sort of rows of {@code arity} fields, which holds {@code runBytes} in memory and the rest in
   * files in {@code directory}.
   */
  public ExternalSort(int arity, Path directory, long runBytes) {
    this.directory = directory;
    this.runBytes = runBytes;
    merge = new EventMerge(arity);
  }

  /** A sort that holds a share of the heap. */
  public ExternalSort(int arity, Path directory) {
    this(arity, directory, SHARE);
  }

  /** A sort for one of so many readers, in Flink's temporary directory. */
  public static ExternalSort of(SourceReaderContext context, int readers, long mostRunBytes) {
    String[] directories = ConfigurationUtils.parseTempDirectories(context.getConfiguration());
    Path directory = Path.of(directories[context.getIndexOfSubtask() % directories.length]);
    return new ExternalSort(0, directory, Math.min(mostRunBytes, SHARE / readers));
  }

  /** Adds a block whose events are in order. */
  public void add(EventBlock block) {
    if (merge.bytesHeld() >= runBytes) {
      spill();
    }
    merge.addSorted(block);
  }

  /**
   * The next events in order, about so many bytes or a block of them, or null when all have been
   * given.
   */
  public @Nullable EventBlock poll(int bytes) {
    return merge.pollBlock(bytes);
  }

  /** See {@link EventMerge#poll}. */
  public @Nullable EventCursor pollUpTo(long time) {
    return merge.poll(time);
  }

  @Override
  public void close() {
    IOUtils.closeAllQuietly(files);
  }

  private void spill() {
    // First, since this may read a file to its end.
    EventMerge held = merge.takeHeld();
    files.removeIf(SpillFile::isClosed);
    if (files.isEmpty() || files.getLast().isFull()) {
      files.add(new SpillFile(directory));
    }
    merge.addRun(files.getLast().write(held));
  }
}
