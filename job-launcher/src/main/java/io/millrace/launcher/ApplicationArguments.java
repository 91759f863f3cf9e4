package io.millrace.launcher;

import static java.util.Objects.requireNonNull;

import io.millrace.connectors.Connectors;
import io.millrace.flink.Millrace;
import io.millrace.launcher.terminal.Terminal;
import io.millrace.spec.value.Needs;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name an application and set its variables. */
final class ApplicationArguments {
  @Parameters(paramLabel = "APP", description = "The application's YAML or JSON file.")
  private @Nullable Path file;

  @Option(names = "--var", paramLabel = "NAME=VALUE", description = "Sets a variable.")
  private Map<String, String> variables = new LinkedHashMap<>();

  Path file() {
    return requireNonNull(file);
  }

  Map<String, String> variables() {
    return variables;
  }

  Millrace load() {
    return Millrace.load(requireNonNull(file), variables);
  }

  Millrace loadAndWarn(Terminal terminal) {
    Millrace app = load();
    app.warnings().forEach(warning -> terminal.say(warning.render() + "\n"));
    return app;
  }

  /** For a command that runs no connector in this process. */
  Millrace load(Needs needs) {
    return Millrace.load(requireNonNull(file), variables, Connectors.load(), needs);
  }
}
