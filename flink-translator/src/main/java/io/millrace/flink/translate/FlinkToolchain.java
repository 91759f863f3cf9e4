package io.millrace.flink.translate;

import io.millrace.connectors.Connectors;
import io.millrace.flink.code.AddedFunction;
import io.millrace.flink.code.ClassFinder;
import io.millrace.flink.code.JavaCode;
import io.millrace.flink.code.JavaFile;
import io.millrace.flink.code.Libraries;
import io.millrace.flink.continuous.QueryCheck;
import io.millrace.spec.expression.function.UserFunction;
import io.millrace.spec.graph.ContinuousQuery;
import io.millrace.spec.graph.Toolchain;
import io.millrace.spec.graph.UserClass;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Checks one application's Java and continuous SQL against the Flink that will run them. */
public final class FlinkToolchain implements Toolchain {
  private final ClassFinder classes;
  private List<Path> jars = List.of();
  private Libraries libraries = new Libraries(jars);
  private Connectors connectors = new Connectors(List.of(), List.of());

  /** A toolchain that need neither read nor compile these files. */
  FlinkToolchain(List<JavaFile> carried) {
    classes = new ClassFinder(carried);
  }

  @Override
  public Optional<String> carriedSource(String file) {
    return classes.files().stream()
        .filter(each -> each.name().equals(file))
        .map(JavaFile::source)
        .findFirst();
  }

  public List<JavaFile> javaFiles() {
    return classes.files();
  }

  public List<Path> jars() {
    return jars;
  }

  @Override
  public void addLibraries(List<Path> added) throws Refused {
    jars = added;
    libraries = new Libraries(added);
    try {
      connectors = Connectors.load(libraries.loader());
    } catch (ServiceConfigurationError | LinkageError broken) {
      throw new Refused(
          "a connector in these libraries cannot be loaded: " + broken.getMessage(),
          "also list the jars that it needs");
    }
  }

  Libraries libraries() {
    return libraries;
  }

  /** The connectors that the libraries bring, if there are any, and those on the class path. */
  Connectors connectors() {
    return connectors;
  }

  @Override
  public UserClass load(Origin origin, Contract contract) throws Refused {
    return classes.find(origin, contract);
  }

  @Override
  public UserFunction function(String name, UserClass code, ZoneId zone) throws Refused {
    return AddedFunction.of(name, (JavaCode) code, zone);
  }

  @Override
  public ContinuousQuery.Result plan(ContinuousQuery query) throws Refused {
    return QueryCheck.plan(query);
  }

  /** Changes with any of the user's code. It is empty if there is none. */
  public String fingerprint() {
    return classes.fingerprint();
  }

  /**
   * Puts the application's libraries on the job's class path. A cluster is sent them, while a Flink
   * in this process reads them where they are.
   */
  public void shipLibraries(StreamExecutionEnvironment env, boolean local) {
    ConfigOption<List<String>> option = local ? PipelineOptions.CLASSPATHS : PipelineOptions.JARS;
    Set<String> listed =
        new LinkedHashSet<>(env.getConfiguration().getOptional(option).orElse(List.of()));
    if (listed.addAll(jars.stream().map(jar -> jar.toUri().toString()).toList())) {
      env.configure(new Configuration().set(option, List.copyOf(listed)));
    }
  }
}
