package io.millrace.benchmark;

import com.google.errorprone.annotations.FormatMethod;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The cells and lines of the tables, in Markdown. */
final class Report {
  private Report() {}

  static String count(long count) {
    return format("%,d", count);
  }

  static String seconds(Timing timing) {
    return timing.ended()
        ? format("> %.0f s", timing.seconds())
        : format("%.2f s", timing.seconds());
  }

  static String forAnEvent(double seconds, long events) {
    return format("%.2f µs", seconds * 1e6 / events);
  }

  static String megabytes(long bytes) {
    return format("%,.1f MB", bytes / (double) (1 << 20));
  }

  static String hardware() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return format(
        "%s, %d cores, %.0f GiB, %s, %s %s",
        processor().orElse(system.getArch()),
        system.getAvailableProcessors(),
        system.getTotalMemorySize() / (double) (1 << 30),
        system.getName(),
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"));
  }

  private static Optional<String> processor() throws IOException {
    Path cpuInfo = Path.of("/proc/cpuinfo");
    if (!Files.isReadable(cpuInfo)) {
      return Optional.empty();
    }
    return Files.readAllLines(cpuInfo).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst();
  }

  static String header(List<String> cells) {
    return line(cells) + "\n|---" + "|--:".repeat(cells.size() - 1) + "|";
  }

  static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  @FormatMethod
  static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
