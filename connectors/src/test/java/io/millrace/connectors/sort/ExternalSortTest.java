package io.millrace.connectors.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.EventSort;
import java.nio.file.Path;
import java.util.Random;
import java.util.TreeSet;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.writer.BinaryRowWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSortTest {
  /** An event's row is its time times this, plus its position. So rows sort as events do. */
  private static final long POSITIONS = 1_000_000;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {1, 5_000, 200_000, Integer.MAX_VALUE})
  void eventsComeInOrderHoweverTheyAreAddedTakenAndSpilled(int runBytes) {
    Random random = new Random(runBytes);
    TreeSet<Long> waiting = new TreeSet<>();
    BinaryRowData row = new BinaryRowData(1);
    BinaryRowWriter writer = new BinaryRowWriter(row);
    long now = 0;
    long position = 0;
    try (ExternalSort sort = new ExternalSort(1, directory, runBytes)) {
      for (int round = 0; round < 1_000; round++) {
        EventBlockBuilder block = new EventBlockBuilder();
        for (int left = random.nextInt(60); left > 0; left--) {
          long time = now + 1 + random.nextInt(400);
          waiting.add(time * POSITIONS + ++position);
          writer.writeLong(0, time * POSITIONS + position);
          writer.complete();
          block.addRecord(time, 0, 0, position, row);
        }
        sort.add(EventSort.sorted(block.build()));
        now += round % 250 == 249 ? 400 : random.nextInt(3);
        for (EventCursor due = sort.pollUpTo(now); due != null; due = sort.pollUpTo(now)) {
          assertThat(due.row().getLong(0)).isEqualTo(waiting.pollFirst());
        }
        assertThat(waiting.headSet((now + 1) * POSITIONS)).isEmpty();
      }
    }
    assertThat(waiting).isEmpty();
  }

  @Test
  void aSpillMayComeJustAsAFileIsReadToItsEnd() {
    int each = 5_000;
    long taken = 0;
    try (ExternalSort sort = new ExternalSort(1, directory, inOrder(0, each).length() + 1_000L)) {
      for (int block = 0; block < 5; block++) {
        sort.add(inOrder(block * each, each));
        // The first two blocks are now in a file, and the first is taken to its last event.
        for (; block == 2 && taken < each; taken++) {
          assertThat(sort.pollUpTo(Long.MAX_VALUE).time()).isEqualTo(taken);
        }
      }
      for (; taken < 5L * each; taken++) {
        assertThat(sort.pollUpTo(Long.MAX_VALUE).time()).isEqualTo(taken);
      }
      assertThat(sort.pollUpTo(Long.MAX_VALUE)).isNull();
    }
  }

  private static EventBlock inOrder(int from, int count) {
    BinaryRowData row = new BinaryRowData(1);
    new BinaryRowWriter(row).complete();
    EventBlockBuilder block = new EventBlockBuilder();
    for (int time = from; time < from + count; time++) {
      block.addRecord(time, 0, 0, 1, row);
    }
    return block.build();
  }
}
