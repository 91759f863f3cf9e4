package io.millrace.connectors.filesource;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.Timing;
import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.filesource.Samples.Seen;
import io.millrace.connectors.pace.FixedSplits;
import io.millrace.connectors.sort.ExternalSort;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ReadingTest {
  private static final Comparator<Seen> IN_FILE_ORDER =
      Comparator.comparingInt(Seen::part).thenComparingLong(Seen::line).thenComparingLong(Seen::id);

  @TempDir Path directory;
  @TempDir Path spills;
  private final Random random = new Random(6);

  @ParameterizedTest
  @CsvSource({",", "10,", "0, job", "10, job", ", job"})
  void givesEachRecordOnceThroughAnyRestores(Long tolerance, String group) throws Exception {
    for (int round = 0; round < 8; round++) {
      Path input = Files.createDirectory(directory.resolve("round" + round));
      Samples samples = new Samples(input, random, 1 + random.nextInt(5), 150);
      ReadPlan plan = withSmallSizes(Samples.plan(input, Samples.byTs(tolerance), group));
      assertThat(inFileOrder(read(plan, true))).isEqualTo(inFileOrder(samples.expected(tolerance)));
    }
  }

  @Test
  void untimedEventsGetTheSameRisingStandInsThroughAnyRestores() throws Exception {
    new Samples(directory, random, 6, 300);
    ReadPlan plan = Samples.plan(directory, new Timing.None(false), "job");
    List<Seen> straight = read(plan, false);
    assertThat(straight.stream().filter(seen -> seen.id() >= 0).map(Seen::time).toList())
        .isSorted()
        .doesNotHaveDuplicates()
        .allMatch(time -> time < -Timing.LIMIT);
    assertThat(inFileOrder(read(withSmallSizes(plan), true))).isEqualTo(inFileOrder(straight));
  }

  @Test
  void arrivalTimesNeverGoBack() throws Exception {
    new Samples(directory, random, 3, 300);
    List<Seen> seen =
        read(withSmallSizes(Samples.plan(directory, new Timing.Arrival(), "job")), false);
    assertThat(seen.stream().filter(event -> event.id() >= 0).map(Seen::time).toList())
        .isSorted()
        .allMatch(time -> time > 0);
  }

  @Test
  void manyFilesGiveLittleAheadOfTheWatermark() throws Exception {
    for (int part = 0; part < 40; part++) {
      long start = part * 2000L;
      Files.write(
          directory.resolve("%02d.jsonl".formatted(part)),
          IntStream.range(0, 2000).mapToObj(i -> "{\"id\":1,\"ts\":" + (start + i) + "}").toList());
    }
    ReadPlan plan =
        Samples.plan(directory, Samples.byTs(0L), "job").with(new ReadPlan.Sizes(1024, 4096, 0));
    PriorityQueue<Long> ahead = new PriorityQueue<>();
    try (DecoderPool decoders = new DecoderPool(plan, Integer.MAX_VALUE);
        Reading reading = new DirectReading(plan, unread(plan), decoders)) {
      while (!reading.isFinished()) {
        reading
            .next()
            .forEach(block -> Samples.read(block).forEach(seen -> ahead.add(seen.time())));
        while (!ahead.isEmpty() && ahead.element() <= reading.watermark()) {
          ahead.remove();
        }
        assertThat(ahead.size()).isLessThan(40 * 100);
      }
    }
  }

  @Test
  void aRecordThatIsTooLongIsMalformedAndTheNextLineIsRead() throws Exception {
    String padding = "x".repeat(20_000);
    Files.writeString(
        directory.resolve("a.json"), "{\"x\":\"" + padding + "\"}\n{\"id\":1,\"ts\":1}");
    Files.writeString(directory.resolve("b.csv"), "id,ts\n\"1,1\n" + "2,2\n".repeat(2000));
    List<Seen> seen =
        inFileOrder(read(withSmallSizes(Samples.plan(directory, Samples.byTs(null), null)), false));
    assertThat(seen)
        .hasSize(2003)
        .startsWith(
            new Seen(0, 1, -1, Timing.LIMIT),
            new Seen(0, 2, 1, 1),
            new Seen(1, 2, -1, Timing.LIMIT),
            new Seen(1, 3, 2, 2));
  }

  @Test
  void aPackedRecordThatIsTooLongIsMalformedAndAnEndlessOneStopsTheReading() throws Exception {
    String text = "{}\n" + "x".repeat(20_000) + "\n{}\n";
    Files.write(directory.resolve("a.gz"), Samples.gzip(text.getBytes(UTF_8), 1 << 20));
    assertThat(inFileOrder(read(withSmallSizes(untimed()), false)))
        .map(Seen::id)
        .containsExactly(0L, -1L, 0L);

    text += "x".repeat(1_000_000);
    Files.write(directory.resolve("a.gz"), Samples.gzip(text.getBytes(UTF_8), 1 << 20));
    assertThatThrownBy(() -> read(withSmallSizes(untimed()), false))
        .hasMessageContaining("the record at line 4 is never closed, or is longer than 4096 bytes");
  }

  @Test
  void noCutOrChangeOfAGzipFilePassesForItsEnd() throws Exception {
    byte[] text = "{\"id\":7}\n".repeat(4).getBytes(UTF_8);
    byte[] whole = Samples.gzip(text, text.length / 2);
    for (int at = 0; at < whole.length; at++) {
      if (at != whole.length / 2) {
        Files.write(directory.resolve("a.gz"), Arrays.copyOf(whole, at));
        assertThatThrownBy(() -> read(untimed(), false)).hasMessageContaining("gzip");
      }
      byte[] changed = whole.clone();
      changed[at] ^= 0x10;
      Files.write(directory.resolve("a.gz"), changed);
      try {
        assertThat(read(untimed(), false)).map(Seen::id).containsExactly(7L, 7L, 7L, 7L);
      } catch (ConnectorException noticed) {
        assertThat(noticed).hasMessageContaining("gzip");
      }
    }
  }

  private ReadPlan untimed() {
    return Samples.plan(directory, new Timing.None(false), null);
  }

  @Test
  void anElementThatIsTooLongStopsTheReading() throws Exception {
    Files.writeString(directory.resolve("a.json"), "[{},\n{\"x\":\"" + "x".repeat(20_000) + "\"}]");
    ReadPlan plan = withSmallSizes(Samples.plan(directory, new Timing.None(false), null));
    assertThatThrownBy(() -> read(plan, false))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContainingAll("a.json", "is longer than 4096 bytes");
  }

  @Test
  void aFileThatShrankOrACheckpointOfOtherFilesIsRefused() throws Exception {
    Files.writeString(directory.resolve("a.json"), "{}\n{}\n");
    ReadPlan before = Samples.plan(directory, new Timing.None(false), null);
    Files.writeString(directory.resolve("a.json"), "{}\n");
    ReadPlan after = Samples.plan(directory, new Timing.None(false), null);
    assertThatThrownBy(() -> read(before, false)).hasMessageContaining("became shorter");
    assertThatThrownBy(() -> unread(before).get(0).fileIn(after))
        .hasMessageContaining("have changed");
  }

  private ReadPlan withSmallSizes(ReadPlan plan) {
    return plan.with(new ReadPlan.Sizes(8 << random.nextInt(9), 4096, 100 << random.nextInt(10)));
  }

  private static List<FileSplit> unread(ReadPlan plan) {
    return plan.files().stream().map(file -> FileSplit.of(file, new FileSplit.Unread())).toList();
  }

  private static List<Seen> inFileOrder(List<Seen> records) {
    return records.stream().sorted(IN_FILE_ORDER).toList();
  }

  /** Reads all; with restores, by ever new readers that each take some files and a few steps. */
  private List<Seen> read(ReadPlan plan, boolean restores) throws Exception {
    List<Seen> seen = new ArrayList<>();
    FixedSplits.Serializer<FileSplit> serializer =
        new FixedSplits.Serializer<>(new SplitSerializer());
    List<FileSplit> splits = unread(plan);
    Set<List<Long>> places = new HashSet<>();
    while (!splits.isEmpty()) {
      List<FileSplit> taken = new ArrayList<>();
      List<FileSplit> left = new ArrayList<>();
      splits.forEach(split -> (restores && random.nextInt(3) == 0 ? left : taken).add(split));
      taken.sort(Comparator.comparingInt(FileSplit::part));
      try (DecoderPool decoders = new DecoderPool(plan, Integer.MAX_VALUE);
          Reading reading =
              plan.sorts()
                  ? new SortedReading(
                      plan, taken, decoders, new ExternalSort(0, spills, plan.sizes().run()))
                  : new DirectReading(plan, taken, decoders)) {
        int stepsLeft = restores ? random.nextInt(1 << random.nextInt(14)) : Integer.MAX_VALUE;
        while (!reading.isFinished() && stepsLeft > 0) {
          long watermark = plan.ordered() ? reading.watermark() : Long.MIN_VALUE;
          for (EventBlock block : reading.next()) {
            assertThat(Samples.read(block)).allMatch(event -> event.time() > watermark);
            seen.addAll(Samples.read(block));
            for (EventCursor event = new EventCursor(2).open(block); event.next(); ) {
              assertThat(places.add(List.of((long) event.part(), event.position()))).isTrue();
            }
            stepsLeft -= restores && random.nextInt(20) == 0 ? stepsLeft : 0;
          }
          stepsLeft--;
        }
        left.addAll(reading.snapshot());
      }
      assertThat(spills).isEmptyDirectory();
      splits = serializer.deserialize(serializer.getVersion(), serializer.serialize(left));
    }
    return seen;
  }
}
