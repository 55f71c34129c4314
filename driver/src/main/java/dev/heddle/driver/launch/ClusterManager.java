package dev.heddle.driver.launch;

import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.files.Resource;
import java.io.IOException;
import java.util.List;
import java.util.ServiceLoader;

/** Finds executors for a driver that is not local. The YARN client supplies it as a service. */
public interface ClusterManager {
  /**
   * Begins to allocate for one driver.
   *
   * @param added the resources that the program named beyond those of the launch
   */
  ExecutorAllocator allocator(Launch launch, Settings settings, List<Resource> added)
      throws IOException;

  static ClusterManager load() {
    for (ClusterManager manager :
        ServiceLoader.load(ClusterManager.class, ClusterManager.class.getClassLoader())) {
      return manager;
    }
    throw notInstalled();
  }

  /** For a JVM that lacks the distribution's jars, which containers need. */
  static InvalidSettingException notInstalled() {
    return new InvalidSettingException(
        "To run on YARN, start the program with spark-submit, or put Heddle's "
            + RuntimeLayout.mainJar(ScalaVersion.current())
            + " on its class path in place of spark-core.");
  }
}
