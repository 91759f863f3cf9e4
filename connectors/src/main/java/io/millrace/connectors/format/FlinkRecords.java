package io.millrace.connectors.format;

import io.millrace.connectors.Changes;
import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.MalformedException;
import io.millrace.connectors.Problem;
import io.millrace.connectors.SourceField;
import io.millrace.connectors.decode.RecordReader;
import io.millrace.connectors.decode.RowShape;
import io.millrace.connectors.decode.RowTaker;
import io.millrace.connectors.foreign.Change;
import io.millrace.connectors.foreign.Changelog;
import io.millrace.connectors.foreign.Complaints;
import io.millrace.connectors.foreign.Conversion;
import io.millrace.connectors.foreign.ForeignTypes;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.runtime.connector.source.ScanRuntimeProviderContext;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Reads records with one of Flink's formats for messages. */
record FlinkRecords(FlinkFormat format) implements RecordReader.Factory {

  /** Empty also where the format cannot be made, which its check reports. */
  Optional<Changes> changes(List<SourceField> fields) {
    try {
      return format
          .complaints()
          .call(
              lead(), () -> Changelog.of(decoding(format.table(shape(fields))).getChangelogMode()));
    } catch (ConnectorException unusable) {
      return Optional.empty();
    }
  }

  /** Flink's reader is tried for Avro too, since it finds a missing jar or a wrong option. */
  List<Problem> check(List<SourceField> fields) {
    return format.check(
        DeserializationFormatFactory.class,
        () -> {
          Reader flinks = new Reader(fields, ZoneOffset.UTC);
          return AvroMessages.reads(format) ? open(fields, ZoneOffset.UTC) : flinks;
        });
  }

  @Override
  public RecordReader create(List<SourceField> fields, ZoneId zone) {
    return format.complaints().call(lead(), () -> open(fields, zone));
  }

  private RecordReader open(List<SourceField> fields, ZoneId zone) throws Exception {
    return AvroMessages.reads(format)
        ? new AvroMessages(format, fields, zone)
        : new Reader(fields, zone);
  }

  private RowType shape(List<SourceField> fields) {
    return RowShape.of(fields, field -> ForeignTypes.toRead(field, format.name()));
  }

  private DecodingFormat<DeserializationSchema<RowData>> decoding(
      DynamicTableFactory.Context table) {
    DeserializationFormatFactory factory = format.factory(DeserializationFormatFactory.class);
    return factory.createDecodingFormat(table, format.settings(factory));
  }

  private String lead() {
    return "Cannot read the format " + format.name();
  }

  private final class Reader implements RecordReader {
    private final DynamicTableFactory.Context table;
    private final DecodingFormat<DeserializationSchema<RowData>> decoding;
    private final Changelog changelog;
    private final Conversion conversion;
    private final List<RowData> rows = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private @Nullable DeserializationSchema<RowData> decoder;

    Reader(List<SourceField> fields, ZoneId zone) throws Exception {
      RowType shape = shape(fields);
      table = format.table(shape);
      decoding = decoding(table);
      changelog = new Changelog(Changelog.isByKey(decoding.getChangelogMode()), shape);
      conversion = new Conversion(fields, shape, Map.of(), zone);
      decoder = newDecoder();
    }

    private DeserializationSchema<RowData> newDecoder() throws Exception {
      DeserializationSchema<RowData> made =
          decoding.createRuntimeDecoder(
              ScanRuntimeProviderContext.INSTANCE, table.getPhysicalRowDataType());
      made.open(new Unobserved(table.getClassLoader()));
      return made;
    }

    @Override
    public void read(byte[] bytes, int from, int to, RowTaker out) throws MalformedException {
      if (decoder == null) {
        decoder = format.complaints().call(lead(), this::newDecoder);
      }
      rows.clear();
      try {
        decoder.deserialize(Arrays.copyOfRange(bytes, from, to), new ListCollector<>(rows));
      } catch (LinkageError incomplete) {
        throw format.complaints().failure(lead(), incomplete);
      } catch (IOException | RuntimeException unreadable) {
        // Avro's decoder would take what is left of this record for the start of the next.
        decoder = null;
        throw rejection(unreadable);
      }
      changes.clear();
      rows.forEach(row -> changelog.add(row, changes::add));
      changelog.flush(changes::add);
      for (Change change : changes) {
        out.accept(conversion.of(change, null));
      }
    }

    /** A record is not to blame if its schema's registry cannot be reached. */
    private MalformedException rejection(Exception failure) {
      if (Complaints.isOutage(failure)) {
        throw format.complaints().failure(lead(), failure);
      }
      return new MalformedException(
          "This is not valid " + format.name() + ": " + format.complaints().clause(failure) + ".");
    }
  }
}
