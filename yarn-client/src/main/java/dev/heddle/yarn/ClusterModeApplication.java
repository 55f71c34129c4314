package dev.heddle.yarn;

import dev.heddle.driver.ExecutorAllocator.FinalStatus;
import dev.heddle.driver.files.Resource;
import dev.heddle.master.yarn.ApplicationMaster;
import dev.heddle.master.yarn.ContainerFile;
import dev.heddle.master.yarn.YarnApplication;
import dev.heddle.yarn.staging.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Cluster mode, from the driver's side: the application outlives each of the program's contexts.
 */
final class ClusterModeApplication implements YarnApplication {
  private final ApplicationMaster master;
  private final List<Resource> addedInCode;

  ClusterModeApplication(ApplicationMaster master, List<Resource> addedInCode) {
    this.master = master;
    this.addedInCode = addedInCode;
  }

  @Override
  public Attempt open() throws IOException {
    Attempt attempt = master.open();
    if (addedInCode.isEmpty()) {
      return attempt;
    }
    List<ContainerFile> files = new ArrayList<>(attempt.files());
    files.addAll(
        Staging.at(master.plan().stagingDirectory(), attempt.configuration())
            .upload(addedInCode, UUID.randomUUID().toString()));
    return new Attempt(
        attempt.applicationId(),
        attempt.number(),
        attempt.containers(),
        files,
        attempt.stagingDirectory(),
        attempt.configuration());
  }

  @Override
  public void close(FinalStatus status, String diagnostics) {
    master.close(status, diagnostics);
  }
}
