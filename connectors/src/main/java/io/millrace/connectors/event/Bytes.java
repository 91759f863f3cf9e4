package io.millrace.connectors.event;

import static org.apache.flink.core.memory.MemoryUtils.UNSAFE;
import static org.apache.flink.table.data.binary.BinaryRowData.LITTLE_ENDIAN;

import java.util.Objects;

/**
 * Numbers in an array of bytes. A memory segment could do this too, but since it may be off the
 * heap, the compiler must fence each access to it. A {@code VarHandle} is a dozen calls deep, which
 * use up what the compiler will inline.
 */
public final class Bytes {
  private static final long BASE = UNSAFE.arrayBaseOffset(byte[].class);

  private Bytes() {}

  public static long getLong(byte[] bytes, int offset) {
    long value = UNSAFE.getLong(bytes, address(bytes, offset, Long.BYTES));
    return LITTLE_ENDIAN ? value : Long.reverseBytes(value);
  }

  public static void putLong(byte[] bytes, int offset, long value) {
    UNSAFE.putLong(
        bytes,
        address(bytes, offset, Long.BYTES),
        LITTLE_ENDIAN ? value : Long.reverseBytes(value));
  }

  public static int getInt(byte[] bytes, int offset) {
    int value = UNSAFE.getInt(bytes, address(bytes, offset, Integer.BYTES));
    return LITTLE_ENDIAN ? value : Integer.reverseBytes(value);
  }

  public static void putInt(byte[] bytes, int offset, int value) {
    UNSAFE.putInt(
        bytes,
        address(bytes, offset, Integer.BYTES),
        LITTLE_ENDIAN ? value : Integer.reverseBytes(value));
  }

  public static long getLongBigEndian(byte[] bytes, int offset) {
    return Long.reverseBytes(getLong(bytes, offset));
  }

  public static void putLongBigEndian(byte[] bytes, int offset, long value) {
    putLong(bytes, offset, Long.reverseBytes(value));
  }

  public static int getIntBigEndian(byte[] bytes, int offset) {
    return Integer.reverseBytes(getInt(bytes, offset));
  }

  static void putIntBigEndian(byte[] bytes, int offset, int value) {
    putInt(bytes, offset, Integer.reverseBytes(value));
  }

  private static long address(byte[] bytes, int offset, int size) {
    return BASE + Objects.checkIndex(offset, bytes.length - size + 1);
  }
}
