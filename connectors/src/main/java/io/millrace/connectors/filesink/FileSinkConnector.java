package io.millrace.connectors.filesink;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.Option;
import io.millrace.connectors.Options;
import io.millrace.connectors.Problem;
import io.millrace.connectors.SinkConnector;
import io.millrace.connectors.SinkSettings;
import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.format.FormatNames;
import io.millrace.connectors.format.SinkFormat;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;

/**
 * Writes one file if the path has an extension and the rows end, and otherwise part files in a
 * directory.
 */
public final class FileSinkConnector implements SinkConnector {
  private static final String AT_LEAST_ONCE = "atLeastOnce";

  private static final Option PATH =
      Option.required(
          "path",
          Option.Kind.TEXT,
          "One file, if it has an extension; otherwise a directory for part files.");
  private static final Option OVERWRITE =
      Option.optional("overwrite", Option.Kind.FLAG, "Replace the output of an earlier run.");
  private static final Option PARTITION_BY =
      Option.optional(
          "partitionBy",
          Option.Kind.LIST,
          "Attributes that sort part files into directories named attribute=value.");
  private static final Option DELIVERY =
      new Option(
          "delivery",
          Option.Kind.TEXT,
          false,
          List.of("exactlyOnce", AT_LEAST_ONCE),
          "With exactlyOnce, the default, rows show once a checkpoint covers them; with"
              + " atLeastOnce, at once.");
  private static final Option ESCAPE_FORMULAS =
      Option.optional(
          "escapeFormulas",
          Option.Kind.FLAG,
          "In CSV, put an apostrophe before text that a spreadsheet would run. On by default.");

  private static final Option COMPRESSION =
      new Option(
          "compression",
          Option.Kind.TEXT,
          false,
          List.of("none", "gzip"),
          "By default gzip if the path ends in .gz, and otherwise none.");

  private static final Pattern EXTENSION =
      Pattern.compile("[^/\\\\]\\.(\\p{Alpha}\\p{Alnum}*)(?i:\\.gz)?$");
  private static final Pattern URL = Pattern.compile("^\\p{Alpha}[\\p{Alnum}+.-]+://");

  /** Extensions that promise something other than the JSON that such a file would get. */
  private static final Set<String> OTHER_FORMATS =
      Set.of("bz2", "tsv", "xls", "xlsx", "xml", "zip", "zst");

  @Override
  public String name() {
    return "file";
  }

  @Override
  public List<String> formats() {
    return List.of("json", "csv");
  }

  @Override
  public List<String> addedFormats(ClassLoader libraries) {
    return SinkFormat.ofFiles(libraries);
  }

  @Override
  public boolean passesOn(String option) {
    return FormatNames.isFormatOption(option);
  }

  @Override
  public List<Option> options() {
    return List.of(PATH, OVERWRITE, PARTITION_BY, DELIVERY, ESCAPE_FORMULAS, COMPRESSION);
  }

  @Override
  public List<Problem> check(Options options, RowType type) {
    List<Problem> problems = new ArrayList<>();
    checkPath(options).ifPresent(message -> problems.add(new Problem(PATH.name(), null, message)));
    checkPartitions(options, type)
        .forEach(message -> problems.add(new Problem(PARTITION_BY.name(), null, message)));
    problems.addAll(SinkFormat.check(options, path(options), type));
    SinkFormat.of(options, path(options), type)
        .filter(SinkFormat::writesWholeFiles)
        .ifPresent(format -> problems.addAll(checkWholeFiles(options, format.name())));
    return problems;
  }

  private static List<Problem> checkWholeFiles(Options options, String format) {
    List<Problem> problems = new ArrayList<>();
    if (isImmediate(options)) {
      String why =
          "A file of %s can be read only once it is complete, so its rows cannot show at once.";
      problems.add(new Problem(DELIVERY.name(), null, why.formatted(format)));
    }
    if (isGzipped(options)) {
      String why = "A file of %s compresses itself, as the options that start with '%1$s.' say.";
      problems.add(new Problem(COMPRESSION.name(), null, why.formatted(format)));
    }
    return problems;
  }

  private static boolean isImmediate(Options options) {
    return options.text(DELIVERY).filter(AT_LEAST_ONCE::equals).isPresent();
  }

  private static boolean isGzipped(Options options) {
    return options
        .text(COMPRESSION)
        .map("gzip"::equals)
        .orElse(path(options).toLowerCase(Locale.ROOT).endsWith(".gz"));
  }

  @Override
  public boolean ordered(Options options) {
    return writesOneFile(options);
  }

  @Override
  public boolean writesOneFile(Options options) {
    return extension(options).isPresent();
  }

  @Override
  public void write(DataStream<EventBlock> events, SinkSettings settings) {
    Options options = settings.options();
    Target target = target(settings);
    boolean single = writesOneFile(options) && !settings.endless();
    FileOperator operator =
        single
            ? new SingleFileOperator(target)
            : new PartFilesOperator(target, options.list(PARTITION_BY));
    String description = "Write " + target.path();
    if (events.getExecutionEnvironment().getTransformations().stream()
        .anyMatch(earlier -> description.equals(earlier.getDescription()))) {
      throw new ConnectorException(
          "Two sinks write " + target.path() + "; give " + settings.name() + " a path of its own.");
    }
    operator.checkTarget(settings.run().resumed());
    events
        .transform(settings.name(), Types.VOID, operator)
        .setDescription(description)
        .uid(settings.name() + "/write")
        .setParallelism(single ? 1 : events.getParallelism());
  }

  private static Target target(SinkSettings settings) {
    Options options = settings.options();
    SinkFormat added = SinkFormat.of(options, path(options), settings.type()).orElse(null);
    return new Target(
        options.directory().resolve(path(options)).toAbsolutePath().normalize().toString(),
        options.flag(OVERWRITE),
        isImmediate(options),
        new FileFormat(
            added == null
                ? syntax(options, settings.endless())
                : added.writesWholeFiles()
                    ? FileFormat.Syntax.WHOLE_FILE
                    : FileFormat.Syntax.MESSAGES,
            settings.type(),
            Set.copyOf(settings.jsonFields()),
            options.text(ESCAPE_FORMULAS).isEmpty() || options.flag(ESCAPE_FORMULAS),
            isGzipped(options),
            added));
  }

  private static FileFormat.Syntax syntax(Options options, boolean endless) {
    String extension = extension(options).orElse("");
    if (Objects.requireNonNullElse(options.format(), extension).equals("csv")) {
      return FileFormat.Syntax.CSV;
    }
    return extension.equals("json") && !endless
        ? FileFormat.Syntax.JSON_ARRAY
        : FileFormat.Syntax.JSON_LINES;
  }

  private static Optional<String> checkPath(Options options) {
    String path = path(options);
    if (path.isBlank()) {
      return Optional.of("The path is empty; name a file or a directory.");
    }
    if (URL.matcher(path).find()) {
      return Optional.of("A file sink cannot write to a URL; give a plain path.");
    }
    try {
      options.directory().getFileSystem().getPath(path);
    } catch (InvalidPathException invalid) {
      return Optional.of("This is not a path: " + invalid.getReason() + ".");
    }
    return extension(options)
        .filter(extension -> options.format() == null && OTHER_FORMATS.contains(extension))
        .map(
            extension ->
                "A file sink cannot write ." + extension + " files; use .jsonl, .json or .csv.");
  }

  private static List<String> checkPartitions(Options options, RowType type) {
    List<String> names = options.list(PARTITION_BY);
    if (!names.isEmpty() && extension(options).isPresent()) {
      return List.of(
          "partitionBy needs a directory, but a path with an extension is one file;"
              + " drop the extension, or end the path with a slash.");
    }
    List<String> messages = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      int field = type.getFieldIndex(name);
      if (field < 0) {
        messages.add(
            "The sink has no attribute '%s'; it has %s."
                .formatted(name, String.join(", ", type.getFieldNames())));
      } else if (!seen.add(name)) {
        messages.add("partitionBy names '" + name + "' twice.");
      } else if (type.getTypeAt(field).is(LogicalTypeFamily.CONSTRUCTED)) {
        messages.add("'" + name + "' is an array, a map or a row, so it cannot name a directory.");
      }
    }
    return messages;
  }

  private static String path(Options options) {
    return options.text(PATH).orElse("");
  }

  private static Optional<String> extension(Options options) {
    Matcher matcher = EXTENSION.matcher(path(options));
    return matcher.find()
        ? Optional.of(matcher.group(1).toLowerCase(Locale.ROOT))
        : Optional.empty();
  }
}
