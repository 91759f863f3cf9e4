package io.millrace.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What all engines share in one benchmark.
 *
 * @param repository the root of a built checkout
 * @param jvmFlags those that {@code ./millrace} gives its own JVM
 * @param millraceFlags added to those, for Millrace alone
 * @param limit how long a run may take before it is ended
 * @param outside the feeds and queries that a server takes from files, by their names
 */
record Setup(
    Path repository,
    Settings settings,
    List<String> jvmFlags,
    List<String> millraceFlags,
    Duration limit,
    Map<String, Outside> outside) {
  /** Millrace's jar opens these in its manifest. */
  private static final List<String> OPENED_FOR_FLINK =
      List.of(
          "--add-opens=java.base/java.util=ALL-UNNAMED",
          "--add-opens=java.base/java.lang=ALL-UNNAMED");

  private static final Pattern GENERATIONS = Pattern.compile("NewSize|Survivor|Tenur|FreeRatio");

  Setup with(Settings other) {
    return new Setup(repository, other, jvmFlags, millraceFlags, limit, outside);
  }

  Setup with(Map<String, Outside> served) {
    return new Setup(repository, settings, jvmFlags, millraceFlags, limit, served);
  }

  Setup withMillraceFlag(String flag) {
    List<String> flags = Stream.concat(millraceFlags.stream(), Stream.of(flag)).toList();
    return new Setup(repository, settings, jvmFlags, flags, limit, outside);
  }

  /** Leaves the sizes of the heap's generations, and how long objects stay young, to the JVM. */
  Setup withUsualGenerations() {
    List<String> flags = jvmFlags.stream().filter(GENERATIONS.asPredicate().negate()).toList();
    return new Setup(repository, settings, flags, millraceFlags, limit, outside);
  }

  /** Limits that of Millrace. */
  Setup withHeap(int megabytes) {
    return withMillraceFlag("-Xmx" + megabytes + "m");
  }

  /** The command that starts a peer on one of the class paths that the Maven profile saves. */
  List<String> java(String classPath, String mainClass, List<String> arguments) throws IOException {
    Path target = repository.resolve("e2e-tests/target");
    String libraries = Files.readString(target.resolve("benchmark/" + classPath + ".classpath"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmFlags);
    command.addAll(OPENED_FOR_FLINK);
    command.addAll(
        List.of("-cp", target.resolve("classes") + File.pathSeparator + libraries, mainClass));
    command.addAll(arguments);
    return command;
  }
}
