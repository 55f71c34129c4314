package dev.heddle.yarn.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.Resource;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReportsTest {
  @Test
  void verboseMasksTheSecretsInAJarsAddress() {
    URI address = URI.create("https://ann:hunter2@repository.invalid/job.jar?signature=hush");
    String text =
        Reports.verbose(
            new UserProgram("Job", List.of()),
            new Settings(Map.of()),
            List.of(new Resource(Resource.Kind.JAR, address, "job.jar")));
    assertThat(text).contains("repository.invalid/job.jar").doesNotContain("hunter2", "hush");
  }

  @Test
  void theFirstVersionIsSparks() {
    Matcher version = Pattern.compile("version (.*)").matcher(Reports.version());
    assertThat(version.find()).isTrue();
    assertThat(version.group(1)).matches("4\\.\\d+\\.\\d+");
    assertThat(Reports.version()).containsPattern("Using Scala version 2\\.13\\.\\d+, ");
  }
}
