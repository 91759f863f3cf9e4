package io.millrace.flink.row;

import io.millrace.connectors.event.Bytes;
import io.millrace.connectors.event.EventCursor;
import io.millrace.connectors.event.Place;
import io.millrace.flink.plan.Sorting;
import io.millrace.flink.plan.Step;
import io.millrace.spec.type.Attribute;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.writer.BinaryRowWriter;

/**
 * Turns attributes into a {@link Key} and back. Each is a byte that puts null last, and then eight
 * big-endian bytes or a string of bytes. In a string a zero is followed by a one, and two zeros end
 * it, so no key is the start of another.
 */
public final class KeyCodec {
  private static final byte VALUE = 0;
  private static final byte NULL = 1;

  /**
   * A key for a batch starts with its time, and the lengths of its cause and its part of the path.
   */
  private static final int BATCH_HEADER = Long.BYTES + 2 * Integer.BYTES;

  private final int[] positions;
  private final Sortable[] forms;
  private final boolean[] descending;
  private final boolean withBatch;
  private final Key key = new Key(new byte[64]);

  private KeyCodec(List<Attribute> row, List<Attribute> attributes, boolean withBatch) {
    this.positions = attributes.stream().mapToInt(row::indexOf).toArray();
    this.forms =
        attributes.stream()
            .map(attribute -> Sortable.of(attribute.type()))
            .toArray(Sortable[]::new);
    this.descending = new boolean[positions.length];
    this.withBatch = withBatch;
  }

  /** A codec for some attributes of a row. */
  public static KeyCodec of(List<Attribute> row, List<Attribute> attributes) {
    return new KeyCodec(row, attributes, false);
  }

  /** A codec for the keys by which a step's events and state are spread over its tasks. */
  public static KeyCodec of(List<Attribute> row, Step.Keyed step) {
    return new KeyCodec(row, step.key(), step.keyedByBatch());
  }

  /** Likewise, for one of a step's inputs. */
  public static KeyCodec of(Inlet inlet) {
    return new KeyCodec(inlet.row(), inlet.key(), inlet.byBatch());
  }

  /** Cuts keys that start with these attributes down to the key of some of them. */
  public static UnaryOperator<Key> part(List<Attribute> attributes, List<Attribute> some) {
    KeyCodec whole = of(attributes, attributes);
    KeyCodec part = of(attributes, some);
    return key -> part.cut(key, whole.forms);
  }

  private Key cut(Key whole, Sortable[] wholeForms) {
    key.length = 0;
    for (int position : positions) {
      int start = 0;
      for (int i = 0; i < position; i++) {
        start = skip(whole.bytes, start, wholeForms[i]);
      }
      int length = skip(whole.bytes, start, wholeForms[position]) - start;
      reserve(length);
      System.arraycopy(whole.bytes, start, key.bytes, key.length - length, length);
    }
    key.hash = Key.hash(key.bytes, key.length);
    return key;
  }

  /** A codec whose keys sort in an order. It cannot decode them. */
  public static KeyCodec sorting(List<Attribute> row, List<Sorting> by) {
    KeyCodec codec = of(row, by.stream().map(Sorting::attribute).toList());
    for (int i = 0; i < by.size(); i++) {
      codec.descending[i] = by.get(i).descending();
    }
    return codec;
  }

  /** The event's key, which is valid until the next call. */
  public Key encode(EventCursor event) {
    key.length = 0;
    if (withBatch) {
      int length = event.causeLength() + event.batchLength();
      reserve(BATCH_HEADER + length);
      Bytes.putLong(key.bytes, 0, event.time());
      Bytes.putInt(key.bytes, Long.BYTES, event.causeLength());
      Bytes.putInt(key.bytes, Long.BYTES + Integer.BYTES, event.batchLength());
      System.arraycopy(event.bytes(), event.causeOffset(), key.bytes, BATCH_HEADER, length);
    }
    return appendAttributes(event.row());
  }

  /** The key of a row, for a codec without batches. It is valid until the next call. */
  public Key encode(BinaryRowData row) {
    key.length = 0;
    return appendAttributes(row);
  }

  private Key appendAttributes(BinaryRowData row) {
    for (int i = 0; i < positions.length; i++) {
      int start = key.length;
      if (row.isNullAt(positions[i])) {
        reserve(1);
        key.bytes[start] = NULL;
      } else if (forms[i] instanceof Sortable.Word word) {
        reserve(1 + Long.BYTES);
        key.bytes[start] = VALUE;
        Bytes.putLongBigEndian(key.bytes, start + 1, word.read(row, positions[i]) ^ Long.MIN_VALUE);
      } else if (forms[i] instanceof Sortable.WideDecimal decimal) {
        byte[] value = decimal.read(row, positions[i]).toBytes();
        append(value, 0, value.length);
      } else {
        long field = row.getLong(positions[i]);
        append(
            row.getSegments()[0].getArray(),
            FieldBytes.offset(row, positions[i], field),
            FieldBytes.length(field));
      }
      for (int at = start + 1; descending[i] && at < key.length; at++) {
        key.bytes[at] ^= (byte) 0xFF;
      }
    }
    key.hash = Key.hash(key.bytes, key.length);
    return key;
  }

  /** Starts a place with the batch that a key names, and leaves it in the path. */
  public Place startInBatch(Key encoded, Place place) {
    int causeEnd = BATCH_HEADER + Bytes.getInt(encoded.bytes, Long.BYTES);
    encoded.appendTo(place.clear(), BATCH_HEADER, causeEnd);
    encoded.appendTo(place.endCause(), causeEnd, endOf(encoded, 0));
    return place;
  }

  /** Where in a key its first so many attributes end. */
  public int endOf(Key encoded, int attributes) {
    if (attributes == forms.length) {
      return encoded.length;
    }
    int at = startOf(encoded);
    for (int i = 0; i < attributes; i++) {
      at = skip(encoded.bytes, at, forms[i]);
    }
    return at;
  }

  /** Writes a key's attributes to the fields of a row, from {@code first} on. */
  public void decode(Key encoded, BinaryRowWriter writer, int first) {
    byte[] bytes = encoded.bytes;
    int at = startOf(encoded);
    for (int i = 0; i < forms.length; i++) {
      int end = skip(bytes, at, forms[i]);
      if (bytes[at] == NULL) {
        writer.setNullAt(first + i);
      } else if (forms[i] instanceof Sortable.Word word) {
        word.write(Bytes.getLongBigEndian(bytes, at + 1) ^ Long.MIN_VALUE, writer, first + i);
      } else {
        byte[] value = new byte[end - at - 3];
        int length = 0;
        for (int from = at + 1; from < end - 2; from += bytes[from] == 0 ? 2 : 1) {
          value[length++] = bytes[from];
        }
        ((Sortable.Bytes) forms[i])
            .write(
                length == value.length ? value : Arrays.copyOf(value, length), writer, first + i);
      }
      at = end;
    }
  }

  private int startOf(Key encoded) {
    if (!withBatch) {
      return 0;
    }
    return BATCH_HEADER
        + Bytes.getInt(encoded.bytes, Long.BYTES)
        + Bytes.getInt(encoded.bytes, Long.BYTES + Integer.BYTES);
  }

  private static int skip(byte[] bytes, int start, Sortable form) {
    if (bytes[start] == NULL) {
      return start + 1;
    }
    if (form instanceof Sortable.Word) {
      return start + 1 + Long.BYTES;
    }
    int at = start + 1;
    while (bytes[at] != 0 || bytes[at + 1] != 0) {
      at++;
    }
    return at + 2;
  }

  private void append(byte[] source, int offset, int size) {
    int at = key.length;
    reserve(2 * size + 3 + Long.BYTES);
    byte[] target = key.bytes;
    target[at++] = VALUE;
    int plain = copyWhileNotZero(source, offset, size, target, at);
    at += plain;
    for (int i = offset + plain; i < offset + size; i++) {
      target[at++] = source[i];
      if (source[i] == 0) {
        target[at++] = 1;
      }
    }
    target[at++] = 0;
    target[at++] = 0;
    key.length = at;
  }

  /** Copies a word at a time, so perhaps too little and some bytes beyond. Says how many count. */
  private static int copyWhileNotZero(byte[] source, int offset, int size, byte[] target, int at) {
    int done = 0;
    for (; done < size && offset + done <= source.length - Long.BYTES; done += Long.BYTES) {
      long word = Bytes.getLong(source, offset + done);
      long zeros = (word - 0x0101010101010101L) & ~word & 0x8080808080808080L;
      if (Long.numberOfTrailingZeros(zeros) / Byte.SIZE < Math.min(Long.BYTES, size - done)) {
        break;
      }
      Bytes.putLong(target, at + done, word);
    }
    return Math.min(done, size);
  }

  private void reserve(int size) {
    key.length += size;
    if (key.length > key.bytes.length) {
      key.bytes = Arrays.copyOf(key.bytes, 2 * key.length);
    }
  }
}
