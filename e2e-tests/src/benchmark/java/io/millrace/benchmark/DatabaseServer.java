package io.millrace.benchmark;

import io.millrace.benchmark.bids.FeedFile;
import io.millrace.benchmark.workload.Query;
import io.millrace.benchmark.workload.Workload;
import io.millrace.servers.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A PostgreSQL with an empty table for each run of a query, which has the fields that the query
 * reads. Flink SQL gets what Millrace has by default: large batches, and statements of many rows.
 */
final class DatabaseServer implements Server {
  private final Database.Schema schema = Database.shared().newSchema();

  @Override
  public Map<String, Outside> prepare(Workload workload, List<FeedFile> inputs) {
    Query query = workload.queries().get(0);
    String columns =
        query.fields().stream()
            .sorted()
            .map(field -> field.key() + " " + field.sqlType().replace("STRING", "text"))
            .collect(Collectors.joining(", "));
    schema.execute(
        "drop table if exists result; create table result (%s, primary key (%s))"
            .formatted(columns, String.join(", ", query.primaryKey())));
    return Map.of(
        query.name(),
        new Outside(
            "jdbc",
            "{url: '%s', user: %s, password: %s, table: result}"
                .formatted(schema.url(), Database.USER, Database.PASSWORD),
            Map.of(
                "connector",
                "jdbc",
                "url",
                schema.url() + "&reWriteBatchedInserts=true",
                "username",
                Database.USER,
                "password",
                Database.PASSWORD,
                "table-name",
                "result",
                "sink.buffer-flush.max-rows",
                "50000")));
  }

  @Override
  public void collect(Query written, Path output) throws IOException {
    Files.write(
        Files.createDirectories(output).resolve("table.jsonl"),
        schema.rows("select row_to_json(result) from result"));
  }

  @Override
  public void close() {
    schema.execute("drop schema " + schema.name() + " cascade");
  }
}
