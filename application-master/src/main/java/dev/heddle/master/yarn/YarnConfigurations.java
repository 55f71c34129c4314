package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.HadoopConfigurations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The configuration that Heddle itself calls YARN and stages files with. */
public final class YarnConfigurations {
  private YarnConfigurations() {}

  public static Configuration of(Settings settings) {
    HdfsConfiguration.init();
    Configuration configuration = new YarnConfiguration();
    configuration.setInt(
        YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS, 10);
    HadoopConfigurations.adapt(configuration, settings);
    // Heddle does not ship the timeline client's libraries.
    configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    return configuration;
  }
}
