package io.millrace.benchmark;

import io.millrace.benchmark.workload.Measurement;
import java.io.IOException;
import java.util.List;

/** One table of the report. */
interface Table<T extends Measurement> {
  /** What {@code --tables} calls it. */
  String name();

  List<T> lines();

  /** Measures some of its lines, and prints each as Markdown as soon as it is known. */
  void print(List<T> chosen, Session session)
      throws IOException, InterruptedException, BenchmarkFailure;
}
