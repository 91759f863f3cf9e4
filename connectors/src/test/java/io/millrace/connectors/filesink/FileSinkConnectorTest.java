package io.millrace.connectors.filesink;

import static io.millrace.connectors.filesink.SinkFixture.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.connectors.ConnectorException;
import io.millrace.connectors.Options;
import io.millrace.connectors.SinkConnector;
import io.millrace.connectors.SinkSettings;
import io.millrace.connectors.StandardOutput;
import io.millrace.connectors.encode.Rows;
import io.millrace.connectors.event.EventBlock;
import io.millrace.connectors.event.EventBlockType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSinkConnectorTest {
  private final SinkConnector connector = new FileSinkConnector();
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "out.csv,true",
    "a/OUT.JSONL,true",
    "out,false",
    "out.d/,false",
    "../out,false",
    ".,false",
    "a/.out,false",
    "2026.03,false"
  })
  void aPathWithAnExtensionIsOneOrderedFile(String path, boolean single) {
    assertThat(connector.ordered(options(directory, "path", path))).isEqualTo(single);
  }

  @ParameterizedTest
  @CsvSource({
    "'',tag,The path is empty",
    "s3://bucket/out,tag,cannot write to a URL",
    "out.csv,tag,partitionBy needs a directory",
    "out,tga,no attribute 'tga'",
    "out,'tag,tag',twice",
    "out,list,cannot name a directory"
  })
  void saysWhatIsWrongWithTheOptions(String path, String partitionBy, String words) {
    Options options = options(directory, "path", path, "partitionBy", partitionBy);

    assertThat(connector.check(options, Rows.type("tag STRING, list ARRAY<INT>")))
        .singleElement()
        .satisfies(problem -> assertThat(problem.message()).contains(words));
  }

  @ParameterizedTest
  @CsvSource({
    "out.csv,out.csv,already exists",
    "out.d,out.d/a,it is a directory",
    "out,out,is not a directory",
    "out/deep/a.csv,out,is not a directory",
    "out,out/old.jsonl,would mix with those of old.jsonl"
  })
  void refusesATargetBeforeTheJobStarts(String path, String existing, String words)
      throws IOException {
    Files.createDirectories(directory.resolve(existing).getParent());
    Files.createFile(directory.resolve(existing));
    DataStream<EventBlock> blocks =
        new StreamExecutionEnvironment().fromData(EventBlockType.INSTANCE, SinkFixture.block(0));
    SinkSettings settings =
        SinkFixture.settings(options(directory, "path", path), false, new StandardOutput(false));

    assertThatThrownBy(() -> connector.write(blocks, settings))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContainingAll(directory.resolve(path).toString(), words);
  }
}
