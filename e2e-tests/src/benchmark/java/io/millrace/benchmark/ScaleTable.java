package io.millrace.benchmark;

import io.millrace.benchmark.workload.Step;
import io.millrace.benchmark.workload.Step.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Each stateful step's time for an event after a change, over that before, without start-up. */
final class ScaleTable implements Table<Step> {
  @Override
  public String name() {
    return "scale";
  }

  @Override
  public List<Step> lines() {
    return Step.ALL;
  }

  @Override
  public void print(List<Step> steps, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Trial.Result startUp = session.startUp(session.setup());
    List<String> header = new ArrayList<>(List.of("Step", "Events", "Time for an event"));
    for (Change change : Change.values()) {
      header.add(change.toString());
    }
    System.out.println(Report.header(header));
    for (Step step : steps) {
      session.print(step.name(), () -> row(step, startUp, session));
    }
  }

  private static String row(Step step, Trial.Result startUp, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Step.Form usual = Step.Form.base(session.bids());
    Ratio.Run base = run(step, "base", usual, startUp, session);
    List<String> cells =
        new ArrayList<>(
            List.of(
                step.name(),
                Report.count(base.events()),
                Report.forAnEvent(base.netSeconds(), base.events())));
    for (Change change : Change.values()) {
      if (step.changes().contains(change)) {
        Ratio.Run other = run(step, change.toString(), usual.otherBy(change), startUp, session);
        Ratio ratio = change == Change.EVENTS ? Ratio.of(base, other) : Ratio.of(other, base);
        cells.add(ratio.netText());
      } else {
        cells.add("");
      }
    }
    return Report.line(cells);
  }

  private static Ratio.Run run(
      Step step, String label, Step.Form form, Trial.Result startUp, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Trial trial = session.trial(step.name() + " " + label, step.workload(form), form.events());
    return Ratio.Run.of(Engine.MILLRACE, trial.run(Repeats.ONCE, session.setup()), startUp);
  }
}
