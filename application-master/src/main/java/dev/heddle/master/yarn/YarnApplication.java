package dev.heddle.master.yarn;

import dev.heddle.driver.ExecutorAllocator.FinalStatus;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The application in which one driver gets its executors: its own, or the ApplicationMaster's. */
public interface YarnApplication {
  /** A registered attempt whose files are staged. Client mode has no attempt number to show. */
  record Attempt(
      String applicationId,
      Optional<String> number,
      ContainerPool containers,
      List<ContainerFile> files,
      URI stagingDirectory,
      Configuration configuration) {}

  /** Blocks until executors can be launched. On failure nothing is left behind. */
  Attempt open() throws IOException;

  /** The driver has stopped. */
  void close(FinalStatus status, String diagnostics);
}
