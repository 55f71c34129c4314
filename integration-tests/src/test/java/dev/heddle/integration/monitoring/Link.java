package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Running;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The link to the UI that spark-submit prints. */
record Link(String address, String token) {
  static Link of(Running run) {
    Matcher link =
        Pattern.compile("UI: (\\S+)#token=(\\w+)\n").matcher(run.awaitError("#token=").errors());
    assertThat(link.find()).isTrue();
    return new Link(link.group(1), link.group(2));
  }

  /** With further fields, such as {@code tab=jobs}. */
  String to(String fields) {
    return address + "#" + fields + "&token=" + token;
  }
}
