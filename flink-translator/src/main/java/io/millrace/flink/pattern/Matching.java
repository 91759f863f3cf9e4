package io.millrace.flink.pattern;

import io.millrace.cep.match.Attempts;
import io.millrace.cep.match.Matcher;
import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.logic.Emitter;
import io.millrace.flink.logic.Partition;
import io.millrace.flink.logic.PerKey;
import io.millrace.flink.logic.Setup;
import io.millrace.flink.plan.MatchStep;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.row.Inlet;
import io.millrace.flink.row.Key;
import io.millrace.flink.state.Storage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.ZoneId;

/** The work of one task of a pattern: a partition of attempts for each key. */
public final class Matching {
  /** How many of a key's attempts are fetched ahead of its event. */
  private static final int PREFETCHED = 6;

  private final Memory memory;
  private final RowHost host;
  private final Matcher<Candidate, RowAttempt> matcher;
  private final Candidate candidate;
  private final OpenAttempts open;

  /** If no row waits for an expiry, how long after its last event a key has no attempt; else 0. */
  private final long quietWithin;

  private Matching(Script script, Storage storage, Emitter out) throws IOException {
    memory = new Memory(script);
    host = new RowHost(script, memory, out);
    matcher = new Matcher<>(script.outline(), host, script.forbidsAll());
    candidate = new Candidate(script, out);
    open = new OpenAttempts(storage);
    Long within = script.outline().within();
    quietWithin = within == null || script.gives().expired() ? 0 : within;
    out.gauge(script.node(), "openAttempts", open::total);
  }

  /** Makes a step ready to run. */
  public static Setup setup(MatchStep step, Plan plan, ZoneId zone) {
    Script script = Script.of(step, Inlet.of(step, plan), zone);
    return new Setup(
        script.layout(),
        script.inlets(),
        script.kernels(),
        (storage, out) -> {
          Matching task = new Matching(script, storage, out);
          PerKey.Life life =
              new PerKey.Life(key -> task.new OneKey(key), null, null)
                  .quietIf(!script.gives().expired() && !script.outline().waits());
          return new PerKey(script.inlets(), life, storage, out) {
            @Override
            public void save() throws IOException {
              super.save();
              task.open.save();
            }
          };
        });
  }

  private final class OneKey extends Partition {
    private final Attempts<RowAttempt> attempts = new Attempts<>();

    OneKey(Key key) {
      super(key);
    }

    @Override
    public void onEvent(EventCursor event) {
      int before = attempts.size();
      host.turnTo(this, candidate.at(event));
      matcher.onEvent(attempts, candidate, event.time());
      open.add(this, attempts.size() - before);
    }

    @Override
    public void advance(long dueTime, long closeTime) {
      if (matcher.nextDue(attempts) <= dueTime) {
        int before = attempts.size();
        host.turnTo(this, null);
        matcher.advance(attempts, dueTime);
        open.add(this, attempts.size() - before);
      }
    }

    @Override
    public long nextWake() {
      return quietWithin == 0 || attempts.size() == 0
          ? matcher.nextDue(attempts)
          : Math.min(matcher.nextDeadline(attempts), cleanUpTime(quietWithin));
    }

    @Override
    protected long prefetch(int depth) {
      long sum = super.prefetch(depth);
      RowAttempt attempt = attempts.first();
      for (int i = 0; attempt != null && depth > 1 && i < PREFETCHED; i++) {
        sum += depth == 2 ? attempt.dated : attempt.prefetch();
        attempt = attempt.later();
      }
      return sum;
    }

    @Override
    protected long held() {
      return attempts.size();
    }

    @Override
    public boolean isEmpty() {
      return attempts.isEmpty();
    }

    @Override
    public void forget(long time) {
      throw new IllegalStateException("A pattern has no retain.");
    }

    @Override
    public void saveState(DataOutput out) throws IOException {
      attempts.save(out, attempt -> attempt.saveTaken(memory, out));
    }

    @Override
    public void loadState(DataInput in) throws IOException {
      attempts.load(in, memory::blank, attempt -> attempt.loadTaken(memory, in));
    }
  }
}
