package io.millrace.connectors.decode;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The text between two values of an object, such as {@code ,"price":}, which Jackson has once
 * accepted there.
 */
final class Lead {
  /** So much is compared as two words, which is all of most. */
  private static final int START = 2 * Long.BYTES;

  private final byte[] text;
  private final int length;
  private final long first;
  private final long second;
  private final long firstMask;
  private final long secondMask;

  private Lead(byte[] text) {
    this.text = text;
    length = text.length;
    byte[] start = Arrays.copyOf(text, START);
    first = Words.at(start, 0);
    second = Words.at(start, Long.BYTES);
    Arrays.fill(start, 0, Math.min(length, START), (byte) -1);
    firstMask = Words.at(start, 0);
    secondMask = Words.at(start, Long.BYTES);
  }

  /** Null if it holds a line break, since Jackson must count those. */
  static @Nullable Lead of(byte[] bytes, int from, int to) {
    return Lines.end(bytes, from, to) < to ? null : new Lead(Arrays.copyOfRange(bytes, from, to));
  }

  /** The offset after this text, if that is what stands at {@code at}, or else -1. */
  int match(byte[] bytes, int at, int limit) {
    int end = at + length;
    return end <= limit
            && at + START <= bytes.length
            && (Words.at(bytes, at) & firstMask) == first
            && (Words.at(bytes, at + Long.BYTES) & secondMask) == second
            && (length <= START || Arrays.equals(bytes, at + START, end, text, START, length))
        ? end
        : -1;
  }
}
