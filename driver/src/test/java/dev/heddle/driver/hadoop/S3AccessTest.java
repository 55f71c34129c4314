package dev.heddle.driver.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.jvm.Arrangement;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Spark 3.5.9 and 4.3.0. */
class S3AccessTest {
  private static final Arrangement SPARK_4 = Arrangement.parse("2.13:NOTHING");

  @ParameterizedTest
  @CsvSource({
    "2.13:NOTHING, store",
    "2.13:LIBRARIES:2.13:4.3.0:jars, store",
    "2.12:NOTHING,",
    "2.12:LIBRARIES:2.12:3.5.9:jars,",
    "2.13:NOTHING:2.13:3.5.9:jars,"
  })
  void onlySpark4TakesTheEndpoint(String arrangement, String endpoint) {
    Map<String, String> settings =
        S3Access.of(Map.of("AWS_ENDPOINT_URL", "store"), Arrangement.parse(arrangement));
    assertThat(settings.get("fs.s3a.endpoint")).isEqualTo(endpoint);
  }

  @Test
  void halfAPairOfKeysSetsNothing() {
    assertThat(S3Access.of(Map.of("AWS_ACCESS_KEY_ID", "id", "AWS_SESSION_TOKEN", "t"), SPARK_4))
        .isEmpty();
  }

  @Test
  void hiveSiteWinsOverTheEnvironment(@TempDir Path directory) throws IOException {
    Files.writeString(
        directory.resolve("hive-site.xml"),
        "<configuration><property name='fs.s3a.secret.key' value='hive'/></configuration>");
    Map<String, String> environment =
        Map.of("AWS_ACCESS_KEY_ID", "id", "AWS_SECRET_ACCESS_KEY", "secret");
    Configuration configuration = new Configuration(false);
    try (URLClassLoader loader = new URLClassLoader(new URL[] {directory.toUri().toURL()})) {
      configuration.setClassLoader(loader);
      HadoopConfigurations.overrideSiteFiles(configuration, S3Access.of(environment, SPARK_4));
    }

    assertThat(configuration.get("fs.s3a.access.key")).isEqualTo("id");
    assertThat(configuration.get("fs.s3a.secret.key")).isEqualTo("hive");
  }
}
