package io.millrace.benchmark;

import io.millrace.benchmark.workload.Extreme;
import java.io.IOException;
import java.util.List;

/** Millrace on a light and a far heavier form of each job. Each runs once, on half of the bids. */
final class ExtremeTable implements Table<Extreme> {
  @Override
  public String name() {
    return "extremes";
  }

  @Override
  public List<Extreme> lines() {
    return Extreme.ALL;
  }

  @Override
  public void print(List<Extreme> extremes, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Trial.Result startUp = session.startUp(session.setup());
    System.out.println(
        Report.header(
            List.of("Extreme", "Light", "Rows out", "Time", "Heavy", "Rows out", "Time", "Ratio")));
    for (Extreme extreme : extremes) {
      session.print(extreme.name(), () -> row(extreme, startUp, session));
    }
  }

  private static String row(Extreme extreme, Trial.Result startUp, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    Trial.Result light = run(extreme, "light", extreme.light(), session);
    Trial.Result heavy = run(extreme, "heavy", extreme.heavy(), session);
    boolean agree =
        switch (extreme.agreement()) {
          case SAME_ROWS -> light.digests().equals(heavy.digests());
          case AS_MANY_ROWS -> light.rows() == heavy.rows();
          case NONE -> true;
        };
    if (!agree) {
      throw new BenchmarkFailure(
          "the light form of %s gave %s, and the heavy one %s"
              .formatted(extreme.name(), light.digests(), heavy.digests()));
    }
    Ratio ratio =
        Ratio.of(
            Ratio.Run.of(Engine.MILLRACE, heavy, startUp),
            Ratio.Run.of(Engine.MILLRACE, light, startUp));
    return Report.line(
        List.of(
            extreme.name(),
            extreme.light().label(),
            Report.count(light.rows()),
            Report.seconds(light.of(Engine.MILLRACE)),
            extreme.heavy().label(),
            Report.count(heavy.rows()),
            Report.seconds(heavy.of(Engine.MILLRACE)),
            ratio.toString()));
  }

  private static Trial.Result run(
      Extreme extreme, String weight, Extreme.Form form, Session session)
      throws IOException, InterruptedException, BenchmarkFailure {
    return session
        .trial(extreme.name() + " " + weight, extreme.workload(form), session.bids() / 2)
        .run(Repeats.ONCE, session.setup());
  }
}
