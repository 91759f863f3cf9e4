package io.millrace.launcher;

import io.millrace.flink.Millrace;
import io.millrace.launcher.run.Host;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "validate",
    description = "Checks an application without running it.",
    footer = "  millrace validate app.yaml --var threshold=500")
final class ValidateCommand implements Subcommand {
  @Mixin private ApplicationArguments application = new ApplicationArguments();

  @Override
  public ExitCode execute(Host host) {
    Millrace app = application.loadAndWarn(host.terminal());
    host.terminal().say(app.name() + " is valid.");
    return ExitCode.DONE;
  }
}
