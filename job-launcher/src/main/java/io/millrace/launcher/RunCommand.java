package io.millrace.launcher;

import io.millrace.flink.Millrace;
import io.millrace.launcher.run.EmbeddedFlink;
import io.millrace.launcher.run.Host;
import io.millrace.launcher.run.Run;
import io.millrace.launcher.state.RefusedException;
import io.millrace.launcher.state.Start;
import io.millrace.launcher.state.StateDirectory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Runs an application on an embedded Flink.",
    sortOptions = false,
    footer = {
      "  millrace run app.yaml --var threshold=500",
      "  millrace run app.yaml --parallelism 4 --ui",
      "  millrace run app.yaml --resume"
    })
final class RunCommand implements Subcommand {
  @Mixin private ApplicationArguments application = new ApplicationArguments();

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "Tasks for each step. Default: settings.parallelism, else the cores, up to 8.")
  private @Nullable Integer parallelism;

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = {"Holds checkpoints, rejects and the log.", "Default: .millrace/<name>."})
  private @Nullable Path stateDirectory;

  @Option(
      names = "--resume",
      description = "Resumes an interrupted run although the application was edited.")
  private boolean resume;

  @Option(names = "--fresh", description = "Discards an interrupted run and starts again.")
  private boolean fresh;

  @Option(
      names = "--drop-state",
      paramLabel = "NODE",
      description = "Lets an edit lose this node's state. It implies --resume.")
  private List<String> dropped = new ArrayList<>();

  @Option(names = "--ui", description = "Serves Flink's web UI on loopback while the run lasts.")
  private boolean ui;

  @Override
  public ExitCode execute(Host host) {
    boolean resumes = resume || !dropped.isEmpty();
    if (resumes && fresh) {
      throw new RefusedException("Give --resume or --fresh, not both.");
    }
    if (parallelism != null && parallelism < 1) {
      throw new RefusedException("--parallelism must be at least 1.");
    }
    EmbeddedFlink.warmUp();
    Millrace app = application.loadAndWarn(host.terminal());
    if (app.graph().running().isEmpty()) {
      host.terminal()
          .say(
              "Every node is onDemand, so there is nothing to run: 'millrace query' computes them.");
      return ExitCode.DONE;
    }
    Path directory =
        stateDirectory == null ? StateDirectory.defaultFor(app.name()) : stateDirectory;
    Start start = fresh ? Start.FRESH : resumes ? Start.RESUME : Start.RESUME_IF_UNCHANGED;
    return switch (Run.execute(
        host, app, new Run.Request(directory, parallelism, start, dropped, ui))) {
      case FINISHED -> ExitCode.DONE;
      case FINISHED_WITH_REJECTS -> ExitCode.REJECTS;
      case INTERRUPTED -> ExitCode.INTERRUPTED;
      case FAILED -> ExitCode.FAILED;
    };
  }
}
