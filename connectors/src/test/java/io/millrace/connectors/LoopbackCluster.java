package io.millrace.connectors;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.test.junit5.MiniClusterExtension;

/** A Flink with three slots, for the tests of whole jobs. */
public final class LoopbackCluster {
  private LoopbackCluster() {}

  public static MiniClusterExtension extension() {
    return new MiniClusterExtension(
        new MiniClusterResourceConfiguration.Builder()
            .setConfiguration(
                Configuration.fromMap(
                    Map.of(
                        "rest.bind-address", "127.0.0.1",
                        "taskmanager.bind-host", "127.0.0.1",
                        "jobmanager.bind-host", "127.0.0.1")))
            .setNumberSlotsPerTaskManager(3)
            .build());
  }
}
