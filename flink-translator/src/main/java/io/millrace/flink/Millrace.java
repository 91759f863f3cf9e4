package io.millrace.flink;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.Connectors;
import io.millrace.connectors.SinkSettings;
import io.millrace.connectors.SourceConnector;
import io.millrace.flink.codegen.KernelSource;
import io.millrace.flink.plan.Plan;
import io.millrace.flink.plan.PlanText;
import io.millrace.flink.plan.Step;
import io.millrace.flink.planner.Planner;
import io.millrace.flink.query.Holdings;
import io.millrace.flink.translate.Endpoints;
import io.millrace.flink.translate.Setups;
import io.millrace.flink.translate.Translator;
import io.millrace.flink.upgrade.Restoring;
import io.millrace.flink.upgrade.StateChanges;
import io.millrace.flink.upgrade.StateManifest;
import io.millrace.flink.upgrade.StatePlan;
import io.millrace.spec.Diagnostic;
import io.millrace.spec.Redaction;
import io.millrace.spec.Secrets;
import io.millrace.spec.SpecException;
import io.millrace.spec.Specs;
import io.millrace.spec.document.SourceText;
import io.millrace.spec.graph.Endpoint;
import io.millrace.spec.graph.TypedGraph;
import io.millrace.spec.graph.TypedNode;
import io.millrace.spec.value.Needs;
import io.millrace.spec.value.Variables;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * A checked and planned application.
 *
 * <pre>{@code
 * Millrace app = Millrace.load(Path.of("app.yaml"));
 * var env = StreamExecutionEnvironment.getExecutionEnvironment(app.configuration());
 * app.addTo(env);
 * env.execute();
 * }</pre>
 */
public final class Millrace {
  private final TypedGraph graph;
  private final List<Diagnostic> warnings;
  private final Endpoints endpoints;
  private final Plan plan;
  private final SourceText source;

  private Millrace(Specs.Analysis analysis, Endpoints endpoints) {
    this.graph = analysis.graph();
    this.warnings = analysis.warnings();
    this.source = analysis.source();
    this.endpoints = endpoints.knowing(graph.variables());
    this.plan = Planner.plan(graph, this.endpoints::isOrdered);
  }

  /**
   * Reads an application whose variables all have a default or an environment variable.
   *
   * @throws SpecException with every error in it
   */
  public static Millrace load(Path file) {
    return load(file, Map.of());
  }

  /**
   * Reads an application, with values for its variables.
   *
   * @throws SpecException with every error in it
   */
  public static Millrace load(Path file, Map<String, String> variables) {
    return load(file, variables, Connectors.load());
  }

  /**
   * Reads an application that may use these connectors, in place of those on the class path.
   *
   * @throws SpecException with every error in it
   */
  public static Millrace load(Path file, Map<String, String> variables, Connectors connectors) {
    return load(file, variables, connectors, Needs.EVERY_VALUE);
  }

  /**
   * Reads an application for another process to run, or not to be run at all, so that some of its
   * variables need no value here.
   *
   * @throws SpecException with every error in it
   */
  public static Millrace load(
      Path file, Map<String, String> variables, Connectors connectors, Needs needs) {
    return load(file, new Variables.Given(variables, System::getenv, needs), connectors);
  }

  /**
   * Reads an application with another environment than this process's.
   *
   * @throws SpecException with every error in it
   */
  public static Millrace load(Path file, Variables.Given given, Connectors connectors) {
    Endpoints endpoints = new Endpoints(connectors, file.resolveSibling(""));
    return new Millrace(Specs.load(file, given, endpoints), endpoints);
  }

  /** Plans a graph that was made from this one's, and so may use the same Java and libraries. */
  public Millrace rewritten(TypedGraph other, Connectors connectors) {
    return new Millrace(
        new Specs.Analysis(other, List.of(), source),
        new Endpoints(
            connectors, endpoints.directory(), endpoints.toolchain(), endpoints.secrets()));
  }

  /**
   * Loads what {@link #parcel} gave. Secrets need no value, since each task finds its own.
   *
   * @throws SpecException with every error that these variables cause
   */
  public static Millrace load(Parcel parcel, Map<String, String> variables) {
    Path file = Path.of(parcel.file());
    Endpoints endpoints =
        new Endpoints(Connectors.load(), file.resolveSibling(""), parcel.javaFiles());
    Variables.Given given = new Variables.Given(variables, System::getenv, Needs.NO_SECRETS);
    return new Millrace(Specs.load(file, parcel.text(), given, endpoints), endpoints);
  }

  /** The application for another machine, where it is to be known by this file's name. */
  public Parcel parcel(Path file) {
    return new Parcel(
        file.toAbsolutePath().normalize().toString(),
        Redaction.of(source, graph.variables()),
        endpoints.toolchain().javaFiles());
  }

  /** The jars that it lists. */
  public List<Path> libraries() {
    return endpoints.toolchain().jars();
  }

  /** The JSON Schema of an application file. */
  public static String schema() {
    return Specs.schema(new Endpoints(Connectors.load(), Path.of("")));
  }

  public String name() {
    return graph.name();
  }

  public TypedGraph graph() {
    return graph;
  }

  /** What is allowed but worth knowing, such as state without bound. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  /** Whether it has a source that never ends, and so runs until it is stopped. */
  public boolean isEndless() {
    return plan.isEndless();
  }

  /** The connector that reads one of its sources. */
  public SourceConnector connectorOf(TypedNode.Source source) {
    return endpoints.source(source.endpoint());
  }

  public Secrets secrets() {
    return new Secrets(graph.secrets());
  }

  /** The plan, as text. */
  public String explain() {
    return secrets().hide(PlanText.of(plan));
  }

  /** The Java that is generated for the plan's expressions. */
  public String explainCode() {
    StringJoiner code = new StringJoiner("\n");
    for (Step step : plan.steps()) {
      for (KernelSource kernel : new Setups(plan, graph.settings().timeZone()).kernelsOf(step)) {
        code.add("// " + step.id() + "\n" + kernel.code());
      }
    }
    return code.toString();
  }

  /**
   * Changes when the rows could: with the plan, a variable or the time zone, but not with a comment
   * or the parallelism.
   */
  public String fingerprint() {
    String meaning =
        graph.settings().timeZone()
            + "\n"
            + graph.settings().state()
            + "\n"
            + explain()
            + endpoints.toolchain().fingerprint();
    return UUID.nameUUIDFromBytes(meaning.getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** What state its job has, for {@link StateChanges} to compare with that of another. */
  public StateManifest manifest() {
    return statePlan().manifest();
  }

  /**
   * What would become of the state in a checkpoint or savepoint, if a Millrace job took it.
   *
   * @throws ConnectorException if it cannot be read
   */
  public Optional<StateChanges> changesSince(String savepoint) {
    return Restoring.changes(savepoint, manifest());
  }

  /** What {@code millrace query} can read of it. */
  public Holdings holdings() {
    return new Holdings(graph, plan, statePlan());
  }

  private StatePlan statePlan() {
    return new StatePlan(graph, plan, new Setups(plan, graph.settings().timeZone())::running);
  }

  /** The Flink options that the application's settings ask for. */
  public Configuration configuration() {
    return FlinkOptions.of(graph);
  }

  /** Adds the application to a job, with {@link RunOptions#defaults}. */
  public Deployment addTo(StreamExecutionEnvironment env) {
    return addTo(env, RunOptions.defaults());
  }

  /**
   * Adds the application to a job, and gives the environment those options of {@link
   * #configuration} that it has no value for.
   *
   * @throws ConnectorException if an input is missing, a sink holds earlier output, or the state to
   *     start from does not fit
   */
  public Deployment addTo(StreamExecutionEnvironment env, RunOptions options) {
    Path stateDirectory = Path.of(".millrace", name()).toAbsolutePath();
    if (!FlinkOptions.isLocal(env)) {
      ClusterRules.checkSecrets(graph);
    }
    FlinkOptions.apply(graph, env, stateDirectory);
    endpoints.toolchain().shipLibraries(env, FlinkOptions.isLocal(env));
    StatePlan state = statePlan();
    Restoring.prepare(env, state.manifest());
    Translator translator = new Translator(env, graph, plan, state, endpoints.inJob());
    translator.translate(
        rejectsSink(env, options, stateDirectory),
        new SinkSettings.Run(
            FlinkOptions.mayResume(env), options.console(), graph.settings().timeZone()));
    return new Deployment(translator.fingerprints());
  }

  /** The counts in a job's accumulators, while it runs or once it has ended. */
  public RunSummary summary(Map<String, ?> accumulators) {
    return RunSummary.of(graph, accumulators);
  }

  private Endpoint rejectsSink(
      StreamExecutionEnvironment env, RunOptions options, Path stateDirectory) {
    if (graph.settings().rejects() != null) {
      return graph.settings().rejects();
    }
    if (options.rejectsDirectory() == null && !FlinkOptions.isLocal(env)) {
      throw ClusterRules.lacksRejects(graph);
    }
    Path directory =
        Objects.requireNonNullElse(options.rejectsDirectory(), stateDirectory.resolve("rejects"));
    return new Endpoint(
        "file",
        "json",
        Map.of(
            "path", List.of(directory.toAbsolutePath().toString()), "overwrite", List.of("true")));
  }
}
