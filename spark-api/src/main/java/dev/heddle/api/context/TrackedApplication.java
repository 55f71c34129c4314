package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.launch.Launch;
import dev.heddle.driver.launch.WebProxy;
import dev.heddle.monitoring.web.Ui;
import java.io.IOException;
import java.util.Optional;

/** A driver's YARN application, as its UI needs it. There is a container only in cluster mode. */
record TrackedApplication(
    ExecutorAllocator allocator, Optional<Launch.Container> container, Settings settings)
    implements Ui.Cluster {
  @Override
  public void track(String address) {
    allocator.track(address);
  }

  @Override
  public Optional<WebProxy> proxy() throws IOException {
    return container.isEmpty()
        ? Optional.empty()
        : Optional.of(container.get().proxy(allocator.applicationId(), settings));
  }
}
