package io.millrace.connectors.format;

import io.millrace.connectors.Changes;
import io.millrace.connectors.Option;
import io.millrace.connectors.Options;
import io.millrace.connectors.Problem;
import io.millrace.connectors.SourceField;
import io.millrace.connectors.debezium.Debezium;
import io.millrace.connectors.decode.RecordReader;
import io.millrace.connectors.foreign.Complaints;
import io.millrace.connectors.foreign.Factories;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.connector.file.table.factories.BulkReaderFormatFactory;
import org.apache.flink.table.factories.DeserializationFormatFactory;

/** Finds and checks the format of a source, where that is neither JSON nor CSV. */
public final class SourceFormats {
  private SourceFormats() {}

  /** The names of Flink's formats for messages. */
  public static List<String> ofMessages(ClassLoader libraries) {
    return Factories.in(libraries).names(List.of(DeserializationFormatFactory.class));
  }

  /** The names of those for files, in which a message is a line. */
  public static List<String> ofFiles(ClassLoader libraries) {
    return Factories.in(libraries)
        .names(List.of(DeserializationFormatFactory.class, BulkReaderFormatFactory.class));
  }

  /** Readers of the format that the options name, unless that is JSON or CSV. */
  public static Optional<RecordReader.Factory> records(Options options) {
    String name = options.format();
    if (name == null || !FormatNames.isAdded(name)) {
      return Optional.empty();
    }
    return Optional.of(
        Debezium.NAMES.contains(name)
            ? Debezium.of(options)
            : new FlinkRecords(new FlinkFormat(name, options)));
  }

  public static Optional<Changes> changes(Options options, List<SourceField> fields) {
    RecordReader.Factory format = records(options).orElse(null);
    if (format instanceof FlinkRecords flink) {
      return flink.changes(ofRecord(fields));
    }
    return Optional.ofNullable(format).map(debezium -> Debezium.changes(fields));
  }

  /** What is wrong with the format of a source of messages. */
  public static List<Problem> checkMessages(Options options, List<SourceField> fields) {
    List<Problem> problems = new ArrayList<>(FormatNames.strayOptions(options, options.format()));
    RecordReader.Factory format = records(options).orElse(null);
    if (format instanceof FlinkRecords flink) {
      problems.addAll(flink.check(ofRecord(fields)));
    } else if (format != null) {
      problems.addAll(unknownToDebezium(options));
    }
    return problems;
  }

  /** What is wrong with the format of the files that a path stands for. */
  public static List<Problem> checkFiles(Options options, String path, List<SourceField> fields) {
    Optional<WholeFileFormat> bulk = WholeFileFormat.of(options, path);
    if (bulk.isEmpty()) {
      return checkMessages(options, fields);
    }
    List<Problem> problems = new ArrayList<>(FormatNames.strayOptions(options, bulk.get().name()));
    problems.addAll(bulk.get().check(fields));
    return problems;
  }

  private static List<Problem> unknownToDebezium(Options options) {
    List<String> known = Debezium.OPTIONS.stream().map(Option::name).toList();
    return options.values().keySet().stream()
        .filter(key -> key.startsWith(Debezium.NAMES.get(0) + "."))
        .filter(key -> !known.contains(key) && !Debezium.NEEDLESS.contains(key))
        .map(key -> new Complaints("The debezium-json format", options).unknown(key, known))
        .toList();
  }

  private static List<SourceField> ofRecord(List<SourceField> fields) {
    return fields.stream().filter(field -> field.metadata() == null).toList();
  }
}
