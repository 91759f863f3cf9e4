package io.millrace.connectors.sort;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventMerge;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;

/**
 * Runs of blocks in a temporary file, which closes once all have been read. The system then removes
 * it, as it does when the process dies.
 */
final class SpillFile implements Closeable {
  /** A sort that never runs empty still gives its space back, a file at a time. */
  private static final int MOST_RUNS = 64;

  private final Path directory;
  private final FileChannel channel;
  private final DataOutputStream out;
  private final DataInputStream in;
  private int runs;
  private long unread;

  SpillFile(Path directory) {
    this.directory = directory;
    try {
      channel =
          FileChannel.open(
              Files.createTempFile(directory, "millrace-sort-", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw cannotSort(failure);
    }
    out = new DataOutputStream(Channels.newOutputStream(channel));
    in = new DataInputStream(Channels.newInputStream(channel));
  }

  /** Writes all of a merge as a run, and gives its blocks, which are read as they are asked for. */
  Iterator<EventBlock> write(EventMerge events) {
    try {
      long start = channel.size();
      channel.position(start);
      for (EventBlock block = events.pollBlock(); block != null; block = events.pollBlock()) {
        block.write(out);
      }
      runs++;
      unread += channel.position() - start;
      return new Run(start, channel.position());
    } catch (IOException failure) {
      throw cannotSort(failure);
    }
  }

  boolean isFull() {
    return runs == MOST_RUNS;
  }

  boolean isClosed() {
    return !channel.isOpen();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private ConnectorException cannotSort(IOException failure) {
    return ConnectorException.cannot("sort events in", directory, failure);
  }

  private final class Run implements Iterator<EventBlock> {
    private final long end;
    private long at;

    Run(long start, long end) {
      this.at = start;
      this.end = end;
    }

    @Override
    public boolean hasNext() {
      return at < end;
    }

    @Override
    public EventBlock next() {
      try {
        channel.position(at);
        EventBlock block = EventBlock.read(in);
        unread -= channel.position() - at;
        at = channel.position();
        if (unread == 0) {
          close();
        }
        return block;
      } catch (IOException failure) {
        throw cannotSort(failure);
      }
    }
  }
}
