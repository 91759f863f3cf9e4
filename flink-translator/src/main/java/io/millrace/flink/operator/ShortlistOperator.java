package io.millrace.flink.operator;

import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventCursor;
import io.millrace.flink.plan.RankStep;
import io.millrace.flink.window.Ranker;
import io.millrace.spec.type.Attribute;
import java.util.List;

/**
 * Drops, ahead of a rank step's shuffle, the rows that others in the same block already put past
 * its limit.
 */
public final class ShortlistOperator extends BlockOperator {
  private static final long serialVersionUID = 1L;

  /** After a block of which most rows went on, so many pass as they are. */
  private static final int REST = 15;

  private final RankStep step;
  private final List<Attribute> input;
  private transient Ranker ranker;
  private transient EventCursor event;
  private transient int resting;

  public ShortlistOperator(RankStep step, List<Attribute> input) {
    this.step = step;
    this.input = input;
  }

  @Override
  public void open() throws Exception {
    super.open();
    ranker = new Ranker(step, input, this::next);
    event = new EventCursor(input.size());
  }

  @Override
  void process(EventBlock block) {
    if (resting > 0) {
      resting--;
      emit(block);
      return;
    }
    for (event.open(block); event.next(); ) {
      ranker.offer(event);
    }
    resting = ranker.giveCandidates() > block.count() * 0.75 ? REST : 0;
  }
}
