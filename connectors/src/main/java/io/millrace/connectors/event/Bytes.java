package io.millrace.connectors.event;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Numbers in an array of bytes. A memory segment could do this too, but since it may be off the
 * heap, the compiler must fence each access to it.
 */
public final class Bytes {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  public static long getLong(byte[] bytes, int offset) {
    return (long) LONG.get(bytes, offset);
  }

  public static void putLong(byte[] bytes, int offset, long value) {
    LONG.set(bytes, offset, value);
  }

  public static int getInt(byte[] bytes, int offset) {
    return (int) INT.get(bytes, offset);
  }

  public static void putInt(byte[] bytes, int offset, int value) {
    INT.set(bytes, offset, value);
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
}
