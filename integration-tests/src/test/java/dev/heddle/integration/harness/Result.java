package dev.heddle.integration.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a run of spark-submit ended.
 *
 * @param stdout what the program printed, which in cluster mode comes from its container's log
 */
public record Result(int status, String stdout, String stderr) {
  static final Pattern SUBMITTED = Pattern.compile("Submitted application (application_\\d+_\\d+)");

  /** Asserts an exit status of 0, and returns the lines of standard output. */
  public List<String> succeeded() {
    assertThat(status).as("exit status; output:%n%s%n%s", stdout, stderr).isZero();
    return stdout.lines().toList();
  }

  /** Asserts the exit status, and returns standard error. */
  public String failedWith(int expected) {
    assertThat(status).as("exit status; output:%n%s%n%s", stdout, stderr).isEqualTo(expected);
    return stderr;
  }

  public String applicationId() {
    Matcher id = SUBMITTED.matcher(stderr);
    assertThat(id.find()).as("an application id in:%n%s", stderr).isTrue();
    return id.group(1);
  }
}
