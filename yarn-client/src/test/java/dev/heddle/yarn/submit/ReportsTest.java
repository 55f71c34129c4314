package dev.heddle.yarn.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReportsTest {
  @Test
  void theFirstVersionIsSparks() {
    Matcher version = Pattern.compile("version (.*)").matcher(Reports.version());
    assertThat(version.find()).isTrue();
    assertThat(version.group(1)).matches("4\\.\\d+\\.\\d+");
    assertThat(Reports.version()).containsPattern("Using Scala version 2\\.13\\.\\d+, ");
  }
}
