package io.millrace.launcher.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.millrace.connectors.console.TerminalText;
import io.millrace.flink.Millrace;
import io.millrace.flink.operator.RejectCollector;
import io.millrace.flink.plan.HiddenNames;
import io.millrace.launcher.run.ScratchFlink;
import io.millrace.launcher.trial.Rows;
import io.millrace.launcher.trial.Trial;
import io.millrace.launcher.trial.View;
import io.millrace.spec.SpecFile;
import io.millrace.spec.document.Spelling;
import io.millrace.spec.document.Yaml;
import io.millrace.spec.parse.Choice;
import io.millrace.spec.parse.Field;
import io.millrace.spec.type.Attribute;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** One checked test, ready to run. */
public final class TestCase {
  private static final int MOST_ROWS = 100_000;
  private static final String REJECTS = "rejects";

  /** How a test ended. */
  public enum Verdict {
    PASSED,
    /** The rows were not those expected. */
    FAILED,
    /** The application did not run to its end. */
    BROKEN
  }

  /** {@code account} says what went wrong, in lines that hold no secret. */
  public record Result(TestCase test, Verdict verdict, List<String> account, Duration took) {}

  private final SpecFile file;
  private final String name;
  private final Millrace app;
  private final Givens givens;
  private final List<Expectation> expectations = new ArrayList<>();
  private final List<ObjectNode> rejects = new ArrayList<>();
  private int rejectsOffset;

  /** Its mistakes go to the findings of its file. */
  TestCase(SpecFile file, String name, int offset, TestFile.Case written, Millrace app) {
    this.file = file;
    this.name = name;
    this.app = app;
    givens = new Givens(file, app.graph(), written.given().orElse(List.of()));
    rejectsOffset = written.rejects().given() ? written.rejects().offset() : offset;
    written.rejects().optional().ifPresent(this::expectRejects);
    List<View> views = View.allOf(app.graph());
    written.expect().orElse(List.of()).forEach(entry -> expect(entry, views));
    if (written.expect().orElse(List.of()).isEmpty()
        && !written.rejects().given()
        && !written.expect().faulty()) {
      file.findings()
          .error(
              offset, "this test expects nothing", "add 'expect', with a node's name and its rows");
    }
  }

  public Path file() {
    return file.path();
  }

  public String name() {
    return name;
  }

  public Result run(ScratchFlink flink, Duration limit) throws InterruptedException {
    long start = System.nanoTime();
    List<String> account = new ArrayList<>();
    Verdict verdict = Verdict.BROKEN;
    try (Trial trial = new Trial(app, any -> true, MOST_ROWS)) {
      givens.applyTo(trial, flink);
      List<Rows> watched = expectations.stream().map(each -> trial.watch(each.view())).toList();
      if (trial.run(flink, limit)) {
        for (int i = 0; i < watched.size(); i++) {
          Expectation each = expectations.get(i);
          note(each.place(), each.view().name(), each.check(watched.get(i)), account);
        }
        List<ObjectNode> actual = new ArrayList<>(trial.rejects().firstAsJson());
        actual.removeIf(reject -> HiddenNames.isHidden(reject.path("node").asText()));
        Difference difference = new Difference(rejects, actual, Likeness::differingInReject);
        note(placeOf(rejectsOffset), REJECTS, difference.describe(false), account);
        verdict = account.isEmpty() ? Verdict.PASSED : Verdict.FAILED;
      } else {
        account.add("It did not end within " + limit.toSeconds() + " s; --timeout allows more.");
      }
    } catch (ExecutionException | RuntimeException failure) {
      account.add(Trial.explain(failure, app.graph()));
    }
    return new Result(
        this,
        verdict,
        account.stream().map(app.secrets()::hide).map(TerminalText::escape).toList(),
        Duration.ofNanos(System.nanoTime() - start));
  }

  private static void note(String place, String node, List<String> lines, List<String> account) {
    if (!lines.isEmpty()) {
      account.add(place + ": " + node + ": " + lines.get(0));
      lines.stream().skip(1).forEach(line -> account.add("  " + line));
    }
  }

  private void expect(Field<TestFile.Expected> entry, List<View> views) {
    String node = entry.key();
    TestFile.Expected written = entry.value();
    Optional<View> view = views.stream().filter(each -> each.name().equals(node)).findFirst();
    List<String> outputs =
        views.stream().filter(each -> each.node().name().equals(node)).map(View::name).toList();
    if (written == null) {
      return;
    } else if (view.isPresent()) {
      expectations.add(
          Expectation.of(
              placeOf(entry.offset()),
              view.get(),
              written,
              app.graph(),
              file.findings().inNode(node)));
    } else if (!outputs.isEmpty()) {
      file.findings()
          .error(entry.offset(), "'" + node + "' has several outputs", Spelling.offer(outputs));
    } else if (node.equals(REJECTS)) {
      rejectsOffset = entry.offset();
      written.rows().optional().ifPresent(this::expectRejects);
    } else {
      file.findings()
          .unknown(
              entry.offset(),
              "there is no node '" + node + "'",
              node,
              views.stream().map(View::name).toList());
    }
  }

  private void expectRejects(List<Field<Yaml>> rows) {
    List<String> keys = RejectCollector.ATTRIBUTES.stream().map(Attribute::name).toList();
    for (Yaml row : rows.stream().flatMap(each -> each.optional().stream()).toList()) {
      row.entryStream()
          .map(Yaml.Entry::key)
          .forEach(
              key -> new Choice(keys).admits(key.text(), "key", key.offset(), file.findings()));
      rejects.add((ObjectNode) WrittenValues.untyped(row));
    }
  }

  private String placeOf(int offset) {
    return file.path() + ":" + file.lineOf(offset);
  }
}
