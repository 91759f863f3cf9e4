package io.millrace.flink.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class AllowanceTest {
  private static final int HEAP = 100 << 20;
  private static final int MOST = 50_000;

  private final Allowance.Pool pool = new Allowance.Pool(HEAP);

  @Test
  void smallKeysAreBoundedByTheirNumber() throws IOException {
    assertThat(fill(new Allowance(MOST, pool), 10)).isEqualTo(MOST);
  }

  @Test
  void largeKeysAreBoundedByTheHeap() throws IOException {
    assertThat(fill(new Allowance(MOST, pool), 10_000) * 10_000).isBetween(HEAP / 4, HEAP / 2);
  }

  @Test
  void aTaskHasWhatTheOthersLeaveAndAtLeastItsPart() throws IOException {
    Allowance first = new Allowance(1_000_000, pool);
    int alone = fill(first, 500);

    int beside = fill(new Allowance(1_000_000, pool), 500);

    assertThat(beside).isBetween(alone / 2 - 1, alone / 2 + 1);
    assertThat(fill(first, 500)).isLessThan(2 * alone / 3);
  }

  @Test
  void aFewKeysStayHoweverLarge() throws IOException {
    assertThat(fill(new Allowance(MOST, new Allowance.Pool(1)), 10_000)).isEqualTo(256);
  }

  /** Adds keys of a stored size until there is no room, and says how many. */
  private static int fill(Allowance allowance, int bytes) throws IOException {
    Allowance.Keys one =
        (most, out) -> {
          out.write(new byte[bytes]);
          return 1;
        };
    int keys = 1;
    while (!allowance.isSpent(keys, one)) {
      keys++;
    }
    return keys;
  }
}
