package dev.heddle.driver.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.action.Collect;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.scheduler.model.JobSpec;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With a real topology script. Hosts are loopback addresses, so that no name is looked up. */
class RacksTest {
  private static final String RACK_BY_ADDRESS =
      "for host; do case $host in 127.0.9.*) echo /default-rack;; *) echo /${host%.*};; esac; done";

  @TempDir Path directory;
  private final Map<String, String> located = new ConcurrentHashMap<>();

  /** One partition, stored on these hosts. */
  private static final class Stored extends Node<String> {
    private static final long serialVersionUID = 1L;
    private final transient List<String> hosts;

    Stored(List<String> hosts) {
      super(null);
      this.hosts = hosts;
    }

    @Override
    protected int countPartitions() {
      return 1;
    }

    @Override
    protected List<String> preferredHosts(int partition) {
      return hosts;
    }

    @Override
    protected Iterator<String> compute(int partition, RunningTask task) {
      return Collections.emptyIterator();
    }
  }

  private JobSpec reading(String... hosts) {
    Codecs codecs = Codecs.of(new Settings(Map.of()), getClass().getClassLoader());
    JobPlanner.Plan plan =
        new JobPlanner(codecs, Cleaner.create(), id -> {}, id -> {})
            .plan(new Stored(List.of(hosts)), new int[1], new Collect<>(), "collect");
    return new JobSpec(0, "default", plan.shuffles(), plan.resultStage());
  }

  private Racks withScript(String body) throws IOException {
    Path script =
        Files.writeString(directory.resolve("topology"), "#!/bin/sh\necho >> $0.calls\n" + body);
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Configuration configuration = new Configuration(false);
    configuration.set("net.topology.script.file.name", script.toString());
    return new Racks(() -> configuration, located::putAll);
  }

  @Test
  void locatesInputAndExecutorsOnceAJobReadsFiles() throws IOException {
    Racks racks = withScript(RACK_BY_ADDRESS);
    Path calls = directory.resolve("topology.calls");
    racks.addExecutorHost("127.0.1.1");
    racks.locateInput(reading());
    assertThat(calls).doesNotExist();

    racks.locateInput(reading("127.0.2.1", "127.0.9.1"));
    racks.locateInput(reading("127.0.2.1"));
    assertThat(located).isEqualTo(Map.of("127.0.1.1", "/127.0.1", "127.0.2.1", "/127.0.2"));
    assertThat(Files.readAllLines(calls)).hasSize(1);

    racks.addExecutorHost("127.0.2.2");
    await().until(() -> "/127.0.2".equals(located.get("127.0.2.2")));
  }

  @Test
  void aScriptThatFailsCostsOnlyLocality() throws IOException {
    withScript("exit 1").locateInput(reading("127.0.1.1"));
    assertThat(located).isEmpty();
  }
}
