package io.millrace.connectors.format;

import io.millrace.connectors.Options;
import io.millrace.connectors.Problem;
import io.millrace.connectors.debezium.Debezium;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What names say of formats. It loads no class of Flink's, so JSON and CSV pay nothing for it. */
public final class FormatNames {
  private static final List<String> BY_EXTENSION = List.of("avro", "parquet", "orc");

  private FormatNames() {}

  /** Whether a format is one of this package's. */
  public static boolean isAdded(@Nullable String format) {
    return format != null && !format.equals("json") && !format.equals("csv");
  }

  /** Whether an option is named as those of a format are, such as {@code avro.codec}. */
  public static boolean isFormatOption(String option) {
    return option.indexOf('.') > 0;
  }

  /** The format that the options name, or else the file's extension does; if it is an added one. */
  static Optional<String> ofFile(Options options, String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return (options.format() != null
            ? Stream.of(options.format())
            : BY_EXTENSION.stream().filter(extension -> lower.endsWith("." + extension)))
        .filter(FormatNames::isAdded)
        .findFirst();
  }

  /** The options that belong to another format than this one. */
  static List<Problem> strayOptions(Options options, @Nullable String format) {
    String own = format != null && Debezium.NAMES.contains(format) ? Debezium.NAMES.get(0) : format;
    return options.values().keySet().stream()
        .filter(key -> isFormatOption(key) && !(isAdded(own) && key.startsWith(own + ".")))
        .map(
            key ->
                new Problem(
                    key,
                    null,
                    isAdded(own)
                        ? "'%s' is no option of this format, whose own start with '%s.'."
                            .formatted(key, own)
                        : "'%s' is no option of this connector, and JSON and CSV take none of Flink's."
                            .formatted(key)))
        .toList();
  }
}
