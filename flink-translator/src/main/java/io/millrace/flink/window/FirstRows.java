package io.millrace.flink.window;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.aggregate.Removal;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.plan.Rule;
import io.millrace.flink.plan.WindowStep;
import io.millrace.flink.row.Key;
import io.millrace.spec.type.Attribute;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * A rate limit that lets the first rows of each interval or block pass at once. A key holds only a
 * count.
 */
final class FirstRows {
  private final Results results;
  private final Closes closes;
  private final int take;

  /** Zero where time ends the intervals. */
  private final long count;

  FirstRows(WindowStep step, Rule.FirstOf rule, List<Attribute> input, Emitter out) {
    results = new Results(step, input, Removal.NONE, out);
    closes = Closes.of(rule.batch());
    take = rule.take();
    count = rule.batch() instanceof Rule.Counted counted ? counted.count() : 0;
  }

  Partition newPartition(Key key) {
    return new OneKey(key);
  }

  private final class OneKey extends Partition {
    private long seen;
    private long end;

    OneKey(Key key) {
      super(key);
    }

    @Override
    public void onEvent(EventCursor event) {
      end = closes.endWith(event.time());
      if (seen < take) {
        results.giveAt(event, requireNonNull(results.rowOf(event, null)));
      }
      if (++seen == count) {
        seen = 0;
      }
    }

    @Override
    public void advance(long dueTime, long closeTime) {
      if (end <= dueTime) {
        seen = 0;
      }
    }

    @Override
    public long nextWake() {
      return end;
    }

    @Override
    public boolean isEmpty() {
      return seen == 0;
    }

    @Override
    public void forget(long time) {
      seen = 0;
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
      out.writeLong(seen);
      out.writeLong(end);
    }

    @Override
    public void loadState(DataInput in) throws IOException {
      seen = in.readLong();
      end = in.readLong();
    }
  }
}
