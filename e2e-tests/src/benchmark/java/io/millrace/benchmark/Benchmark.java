package io.millrace.benchmark;

import io.millrace.benchmark.workload.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The benchmark's command line. The report goes to standard output, and progress to standard error.
 */
@Command(
    name = "e2e-tests/benchmark [--no-build]",
    description = "Times Millrace and its peers, and fails if their rows differ.",
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  @Option(names = "--events", description = "Bids in the input (${DEFAULT-VALUE}).")
  private long events = 10_000_000;

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "<name>",
      description = "The lines to measure in each table, by name or by family (all).")
  private List<String> names = List.of();

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "<name>",
      description = "The engines to run (all). Ratios are to the first.")
  private List<Engine> engines = Engine.ALL;

  @Option(names = "--repeats", description = "Runs to take the median of (${DEFAULT-VALUE}).")
  private int repeats = 3;

  @Option(
      names = "--patience",
      paramLabel = "<seconds>",
      description = "No more repeats once an engine has run a workload so long (${DEFAULT-VALUE}).")
  private int patience = 10;

  @Option(
      names = "--limit",
      paramLabel = "<seconds>",
      description = "Ends a run that takes longer (${DEFAULT-VALUE}).")
  private int limit = 120;

  @Option(names = "--whole", description = "Gives Flink SQL the whole input in every workload.")
  private boolean whole;

  @Option(
      names = "--tables",
      split = ",",
      paramLabel = "<name>",
      description =
          "What to measure: engines, disk, kafka, start-up, scale, extremes, scale-out, checks,"
              + " latency, soak (all but soak).")
  private List<String> tableNames = List.of();

  @Option(names = "--minutes", description = "The length of the soak (${DEFAULT-VALUE}).")
  private int minutes = 30;

  @Option(names = "--parallelism", description = "Flink's parallelism (the cores).")
  private int parallelism = Runtime.getRuntime().availableProcessors();

  @Option(names = "--seed", description = "The seed of the input (${DEFAULT-VALUE}).")
  private long seed = 1;

  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  boolean help;

  private final Path repository;

  private Benchmark(Path repository) {
    this.repository = repository;
  }

  /** Runs in the repository's root. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmark(Path.of("").toAbsolutePath()))
            .registerConverter(Engine.class, Engine::named)
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (events < 1 || repeats < 1 || patience < 1 || limit < 1 || parallelism < 1) {
      System.err.println(
          "error: --events, --repeats, --patience, --limit and --parallelism must be at least 1");
      return CommandLine.ExitCode.USAGE;
    }
    if (minutes < 2) {
      System.err.println("error: --minutes must be at least 2");
      return CommandLine.ExitCode.USAGE;
    }
    List<String> known = allTables().stream().map(Table::name).toList();
    if (!known.containsAll(tableNames)) {
      System.err.println("error: the tables are " + known);
      return CommandLine.ExitCode.USAGE;
    }
    List<Table<?>> tables = allTables().stream().filter(this::isChosen).toList();
    List<Measurement> offered =
        tables.stream().<Measurement>flatMap(table -> table.lines().stream()).toList();
    List<String> unknown =
        names.stream()
            .filter(name -> offered.stream().noneMatch(line -> line.isCalled(name)))
            .toList();
    if (!unknown.isEmpty()) {
      System.err.printf(
          "error: these tables have no %s; the families are %s, and the lines %s%n",
          unknown,
          offered.stream().map(Measurement::family).distinct().toList(),
          offered.stream().map(Measurement::name).distinct().toList());
      return CommandLine.ExitCode.USAGE;
    }
    Settings settings = Settings.usual(parallelism);
    int failures;
    try {
      failures = measure(tables, settings);
    } catch (BenchmarkFailure failure) {
      System.err.println("error: " + failure.getMessage());
      return CommandLine.ExitCode.SOFTWARE;
    }
    System.out.printf(
        "Unless a table's method says otherwise: the median of %d runs, or of as many as start"
            + " within %d s; parallelism %d, state in %s, a checkpoint every %d s, seed %d.%n%s.%n",
        repeats,
        patience,
        parallelism,
        settings.state(),
        settings.checkpoint().toSeconds(),
        seed,
        Report.hardware());
    return failures == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
  }

  /** In the order of the report. */
  private List<Table<?>> allTables() {
    return List.of(
        new EngineTable(engines, whole),
        VariantTable.DISK,
        VariantTable.KAFKA,
        new StartUpTable(),
        new ScaleTable(),
        new ExtremeTable(),
        new ScaleOutTable(),
        new CheckTable(),
        new Latency(),
        new Soak(Duration.ofMinutes(minutes)));
  }

  /** Returns the number of lines that failed. */
  private int measure(List<Table<?>> tables, Settings settings)
      throws IOException, InterruptedException, BenchmarkFailure {
    Setup setup =
        new Setup(
            repository,
            settings,
            JvmFlags.ofScript(repository),
            List.of(),
            Duration.ofSeconds(limit),
            Map.of());
    Session session = new Session(setup, new Repeats(repeats, patience), events, seed);
    for (Table<?> table : tables) {
      print(table, session);
    }
    return session.failures();
  }

  private <T extends Measurement> void print(Table<T> table, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    List<T> chosen = table.lines().stream().filter(this::isChosen).toList();
    if (!chosen.isEmpty()) {
      table.print(chosen, session);
      System.out.println();
    }
  }

  private boolean isChosen(Table<?> table) {
    return tableNames.isEmpty() ? !(table instanceof Soak) : tableNames.contains(table.name());
  }

  private boolean isChosen(Measurement line) {
    return names.isEmpty() || names.stream().anyMatch(line::isCalled);
  }
}
