package io.millrace.flink.state;

import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * Says when keys must be left to the store: when they are too many, or take too much of the heap.
 * Their size is estimated from a few of them. All the tasks of a process share a third of its heap,
 * so one with large keys has what the others do not need.
 */
public final class Allowance {
  private static final Pool OF_PROCESS = new Pool(Runtime.getRuntime().maxMemory() / 3);

  /** With fewer, keys would be stored and loaded again for nearly every event. */
  private static final int FEWEST_KEYS = 256;

  /** What a key's objects take, beside twice the bytes that it is stored in. */
  private static final int OVERHEAD = 256;

  private static final int SAMPLE = 16;
  private static final int LONGEST_PAUSE = 4096;

  private final int mostKeys;
  private final Pool pool;
  private int allowed;
  private int pause = SAMPLE;
  private long untilWeighing;

  /** Keys that can be weighed. */
  public interface Keys {
    /** Writes up to so many of them as they are stored, and says how many. */
    int sample(int most, DataOutput out) throws IOException;
  }

  /** Bytes that several allowances share. */
  static final class Pool {
    private final long size;
    private final Map<Allowance, Long> claims = new WeakHashMap<>();

    Pool(long size) {
      this.size = size;
    }

    /** Notes what one takes, and gives what it may take. */
    synchronized long claim(Allowance claimant, long bytes) {
      claims.put(claimant, bytes);
      long others = claims.values().stream().mapToLong(Long::longValue).sum() - bytes;
      return Math.max(size - others, size / claims.size());
    }
  }

  public Allowance(Storage storage) {
    this(storage.keysInMemory(), OF_PROCESS);
  }

  /** With {@code Integer.MAX_VALUE} keys, their size does not count either. */
  Allowance(int mostKeys, Pool pool) {
    this.mostKeys = mostKeys;
    this.pool = pool;
    allowed = mostKeys;
    untilWeighing = mostKeys == Integer.MAX_VALUE ? Long.MAX_VALUE : pause;
  }

  /** Whether so many keys, of which these are some, leave no room. None may be in use. */
  public boolean isSpent(int keys, Keys some) throws IOException {
    if (--untilWeighing <= 0) {
      weigh(keys, some);
    }
    return keys >= allowed;
  }

  private void weigh(int keys, Keys some) throws IOException {
    DataOutputSerializer bytes = new DataOutputSerializer(256);
    int sampled = some.sample(SAMPLE, bytes);
    if (sampled > 0) {
      long each = OVERHEAD + 2L * bytes.length() / sampled;
      allowed =
          (int) Math.min(mostKeys, Math.max(FEWEST_KEYS, pool.claim(this, keys * each) / each));
    }
    pause = Math.min(2 * pause, LONGEST_PAUSE);
    // Weighing large keys takes long, so it is done less often.
    untilWeighing = (long) pause + bytes.length() / SAMPLE;
  }
}
