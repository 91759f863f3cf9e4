package io.millrace.connectors.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.connectors.event.EventBlockBuilder;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.EventSort;
import java.nio.file.Path;
import java.util.Random;
import java.util.TreeSet;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.writer.BinaryRowWriter;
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
}
