package dev.heddle.yarn;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.master.yarn.ApplicationMaster;
import dev.heddle.master.yarn.WebProxies;
import dev.heddle.monitoring.web.Ui;
import dev.heddle.monitoring.web.WebProxy;
import java.io.IOException;
import java.util.Optional;

/** A driver's YARN application, as its UI needs it. There is a master only in cluster mode. */
record TrackedApplication(
    ExecutorAllocator allocator, Optional<ApplicationMaster> master, Settings settings)
    implements Ui.Cluster {
  @Override
  public void track(String address) {
    allocator.track(address);
  }

  @Override
  public Optional<WebProxy> proxy() throws IOException {
    return master.isEmpty()
        ? Optional.empty()
        : Optional.of(
            WebProxies.of(master.get().configuration(), allocator.applicationId(), settings));
  }
}
