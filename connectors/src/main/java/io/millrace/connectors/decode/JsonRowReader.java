package io.millrace.connectors.decode;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.SerializedString;
import io.millrace.connectors.MalformedException;
import io.millrace.connectors.SourceField;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON object into a row. Records tend to have their keys in one order, so each key
 * remembers which came after it, and the parser need only compare bytes to confirm that.
 */
final class JsonRowReader {
  /** How many keys of an object are remembered; data may have ever new ones. */
  private static final int MAX_KEYS = 1024;

  private final RowAssembler row;
  private final Shape root = new Shape("");
  private final Text text = new Text();
  private long recordNumber;

  /** The number of the last record that had a declared key. */
  private long lastWithAttribute;

  JsonRowReader(List<SourceField> fields, ZoneId zone) {
    row = new RowAssembler(fields, zone);
    for (int i = 0; i < fields.size(); i++) {
      root.declare(fields.get(i).path(), row.slots().get(i));
    }
  }

  /** Reads the object at {@code offset}. After a failure the parser is of no more use. */
  BinaryRowData read(ByteJsonParser parser, int offset) throws MalformedException {
    if (parser.bytes()[offset] != '{') {
      throw new MalformedException("A record must be a JSON object, which starts with '{'.");
    }
    try {
      parser.moveTo(offset);
      parser.nextToken();
      recordNumber++;
      row.start();
      readObject(parser, root);
      if (lastWithAttribute != recordNumber && !row.slots().isEmpty()) {
        refuseOtherKeys(parser.bytes(), offset, parser.offset());
      }
      return row.finish();
    } catch (IOException invalid) {
      throw new MalformedException(describe(invalid));
    }
  }

  static MalformedException repeated(String key) {
    return new MalformedException("The key '" + key + "' occurs twice.");
  }

  /** Such a record is of something else, and would pass for a row of nulls. */
  private static void refuseOtherKeys(byte[] bytes, int from, int to)
      throws IOException, MalformedException {
    List<String> keys = new ArrayList<>();
    try (ByteJsonParser parser = ByteJsonParser.over(bytes, from, to)) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        keys.add(key);
        parser.nextToken();
        parser.skipChildren();
      }
    }
    if (!keys.isEmpty()) {
      throw new MalformedException(
          "The record has none of the source's attributes, only "
              + CsvHeader.quoted(keys)
              + (keys.containsAll(List.of("op", "after"))
                  ? "; Debezium's changes need 'format: debezium-json'."
                  : "."));
    }
  }

  private void readObject(ByteJsonParser parser, Shape shape)
      throws IOException, MalformedException {
    shape.lookalikes.startObject();
    Key previous = shape.start;
    while (true) {
      previous = readPlainMembers(parser, previous, shape);
      Key key = previous.next;
      int from = parser.offset();
      if (!parser.nextFieldName(key.name)) {
        if (!parser.hasToken(JsonToken.FIELD_NAME)) {
          if (!shape.lookalikes.isEmpty()) {
            readLookalikes(parser.bytes(), shape);
          }
          return;
        }
        key = shape.find(parser.currentName());
        previous.follow(key);
      } else if (previous.lead == null && key.isPlain()) {
        previous.lead = Lead.of(parser.bytes(), from, parser.valueOffset());
      }
      if (isWanted(key, parser.nextAfterKey() == JsonToken.VALUE_NULL, shape)) {
        readValue(parser, key);
      } else if (key.standsFor != null) {
        shape.lookalikes.putAside(key.standsFor, parser);
      } else {
        parser.skipChildren();
      }
      previous = key;
    }
  }

  /**
   * Reads members for as long as they start as predicted and have plain scalars, and gives the last
   * one's key. The next is left to Jackson.
   */
  private Key readPlainMembers(ByteJsonParser parser, Key previous, Shape shape)
      throws IOException, MalformedException {
    byte[] bytes = parser.bytes();
    int limit = parser.limit();
    int at = parser.afterToken();
    Key key = previous;
    for (Lead lead = key.lead; lead != null; lead = key.lead) {
      int from = lead.match(bytes, at, limit);
      int end = from < 0 ? -1 : PlainScalars.end(bytes, from, limit);
      if (end < 0) {
        break;
      }
      key = key.next;
      at = end;
      if (isWanted(key, bytes[from] == 'n', shape)) {
        int quotes = bytes[from] == '"' ? 1 : 0;
        text.pointTo(bytes, from + quotes, end - quotes, true);
        key.slots[0].set(text);
      }
    }
    parser.passMembersTo(at);
    return key;
  }

  private void readLookalikes(byte[] bytes, Shape shape) throws IOException, MalformedException {
    shape.lookalikes.endObject(
        declared -> shape.find(declared).seenIn == recordNumber,
        (declared, from, to) -> {
          Key key = shape.find(declared);
          try (ByteJsonParser value = ByteJsonParser.over(bytes, from, to)) {
            if (isWanted(key, value.nextToken() == JsonToken.VALUE_NULL, shape)) {
              readValue(value, key);
            }
          }
        });
  }

  private boolean isWanted(Key key, boolean isNull, Shape shape) throws MalformedException {
    if (key.readers == 0) {
      return false;
    }
    if (key.seenIn == recordNumber) {
      throw repeated(shape.prefix + key.name.getValue());
    }
    key.seenIn = recordNumber;
    lastWithAttribute = recordNumber;
    return !isNull;
  }

  private void readValue(ByteJsonParser parser, Key key) throws IOException, MalformedException {
    if (key.readers > 1) {
      readForEach(parser, key);
    } else if (key.shape == null) {
      key.slots[0].set(parser, text);
    } else {
      readInto(parser, key.shape);
    }
  }

  private void readInto(ByteJsonParser parser, Shape shape) throws IOException, MalformedException {
    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      String path = shape.prefix.substring(0, shape.prefix.length() - 1);
      throw ValueReader.misfit(path, "a JSON object", parser);
    }
    readObject(parser, shape);
  }

  /** Parses a value again for each attribute that reads it or a part of it. */
  private void readForEach(ByteJsonParser parser, Key key) throws IOException, MalformedException {
    int from = parser.valueOffset();
    parser.skipChildren().finishToken();
    for (int i = 0; i < key.readers; i++) {
      try (ByteJsonParser again = ByteJsonParser.over(parser.bytes(), from, parser.offset())) {
        again.nextToken();
        if (i < key.slots.length) {
          key.slots[i].set(again, text);
        } else {
          readInto(again, requireNonNull(key.shape));
        }
      }
    }
  }

  /** Jackson's message, without its advice to programmers. */
  private static String describe(IOException failure) {
    String message =
        failure instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : failure.toString();
    return failure instanceof StreamConstraintsException
        ? message.replaceFirst(", from `.*`", "") + "."
        : "This is not valid JSON. "
            + message.replaceFirst("(?s)(: enable `| \\((for |start marker|not recognized)).*", "")
            + ".";
  }

  /** The keys of the objects at one path. */
  private static final class Shape {
    final String prefix;
    final Map<String, Key> keys = new HashMap<>();
    final Lookalikes lookalikes = new Lookalikes();

    /** Stands before the first key. */
    final Key start = new Key("\0");

    /** What any key that is not remembered counts as. */
    final Key other = new Key("\0");

    Shape(String prefix) {
      this.prefix = prefix;
      start.follow(other);
    }

    void declare(List<String> path, RowAssembler.Slot slot) {
      Key key = keys.computeIfAbsent(path.get(0), Key::new);
      lookalikes.declare(path.get(0));
      if (path.size() == 1) {
        key.slots = Arrays.copyOf(key.slots, key.slots.length + 1);
        key.slots[key.slots.length - 1] = slot;
        key.readers++;
        return;
      }
      if (key.shape == null) {
        key.shape = new Shape(prefix + path.get(0) + ".");
        key.readers++;
      }
      key.shape.declare(path.subList(1, path.size()), slot);
    }

    Key find(String name) {
      Key key = keys.get(name);
      if (key != null) {
        return key;
      }
      // Jackson cannot encode half of a surrogate pair to compare it.
      if (name.chars().anyMatch(c -> Character.isSurrogate((char) c))) {
        return other;
      }
      key = new Key(name);
      key.standsFor = lookalikes.meantBy(name);
      if (keys.size() < MAX_KEYS) {
        keys.put(name, key);
      } else if (key.standsFor == null) {
        return other;
      }
      return key;
    }
  }

  private static final class Key {
    final SerializedString name;
    RowAssembler.Slot[] slots = {};
    @Nullable Shape shape;

    /** The declared key of which this is another spelling. */
    @Nullable String standsFor;

    /** The number of slots, and one for a shape. */
    int readers;

    Key next = this;

    /**
     * The text from the end of this key's value to the start of the next one's, once that key has
     * come twice.
     */
    @Nullable Lead lead;

    long seenIn;

    Key(String name) {
      this.name = new SerializedString(name);
    }

    void follow(Key key) {
      next = key;
      lead = null;
    }

    /** Whether a scalar's text is all that is needed of its value. */
    boolean isPlain() {
      return (readers == 0 && standsFor == null)
          || (readers == 1 && shape == null && slots[0].isScalar());
    }
  }
}
