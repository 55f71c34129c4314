package dev.heddle.yarn;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.launch.ClusterManager;
import dev.heddle.driver.launch.Launch;
import dev.heddle.master.security.Login;
import dev.heddle.master.yarn.ApplicationMaster;
import dev.heddle.master.yarn.YarnAllocator;
import dev.heddle.master.yarn.YarnConfigurations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Chooses how a driver gets its executors from YARN. */
public final class YarnClusterManager implements ClusterManager {
  @Override
  public ExecutorAllocator allocator(Launch launch, Settings settings, List<Resource> added)
      throws IOException {
    Optional<ApplicationMaster> master = ApplicationMaster.of(launch);
    if (master.isPresent()) {
      return inClusterMode(master.get(), settings, added);
    }
    List<Resource> all = new ArrayList<>(launch.resources());
    all.addAll(added);
    return inClientMode(launch, settings, all);
  }

  private static ExecutorAllocator inClusterMode(
      ApplicationMaster master, Settings settings, List<Resource> added) {
    return new YarnAllocator(
        settings,
        new ClusterModeApplication(master, added),
        () -> YarnAllocator.newSecret(settings, master.configuration()));
  }

  private static ExecutorAllocator inClientMode(
      Launch launch, Settings settings, List<Resource> resources) throws IOException {
    Configuration configuration = YarnConfigurations.of(settings);
    // YARN gives an unmanaged master its token only if the caller's full name is the owner's short
    // name, which a Kerberos principal's never is.
    if (Login.isKerberized(configuration) || !settings.get(YarnSettings.UNMANAGED)) {
      return new ManagedAllocator(launch, settings, resources, configuration);
    }
    return new YarnAllocator(
        settings,
        new ClientModeApplication(launch, settings, resources, configuration),
        () -> YarnAllocator.newSecret(settings, configuration));
  }
}
