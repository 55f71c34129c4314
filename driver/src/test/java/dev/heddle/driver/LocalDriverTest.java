package dev.heddle.driver;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;

class LocalDriverTest extends DriverContract {
  @Override
  Driver create(Map<String, String> settings) {
    Map<String, String> defaults =
        Map.of("spark.master", "local[4,3]", "spark.local.dir", directory.toString());
    return Drivers.local(
        withDefaults(settings, defaults), getClass().getClassLoader(), Configuration::new);
  }
}
