package io.millrace.benchmark.workload;

/**
 * Flink SQL is compared on one part in so many of a workload's input, which shortens the benchmark.
 * It is 1 for a table that the workload is not in.
 *
 * @param heap from files, with state in memory
 * @param disk from files, with state in RocksDB
 * @param kafka from topics, with state in memory
 */
public record Shares(int heap, int disk, int kafka) {
  static final Shares WHOLE = new Shares(1, 1, 1);
}
