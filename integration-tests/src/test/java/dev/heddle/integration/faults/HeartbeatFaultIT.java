package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every fault, with YARN granting containers only when a node calls in. */
@Tag("slow")
class HeartbeatFaultIT extends ClusterFaults {
  /** Leaves a file in the given directory each time it runs. */
  public static final class Thrower {
    public static void main(String[] args) throws IOException {
      new JavaSparkContext();
      new Rendezvous(args[0]).claim(System.getenv("CONTAINER_ID"));
      throw new IOException("no such table");
    }
  }

  @Override
  boolean asynchronous() {
    return false;
  }

  @Test
  void aProgramThatThrowsIsNotRunAgain(@TempDir Path runs) {
    Submit submit = cluster.submit().flags("--deploy-mode", "cluster");
    assertThat(submit.run(Thrower.class, runs.toString()).failedWith(1)).contains("no such table");
    assertThat(runs.toFile().list()).hasSize(1);
  }

  @Nested
  class InProcesses extends ExecutorFaults {
    @Override
    Submit client() {
      return cluster.client();
    }

    @Override
    List<ProcessHandle> processes(String applicationId) {
      return cluster.processes(applicationId);
    }
  }
}
