package dev.heddle.yarn;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.text.Owner;
import dev.heddle.driver.text.Terminal;
import dev.heddle.master.output.OutputChannel;
import dev.heddle.master.output.OutputFollower;
import dev.heddle.master.yarn.ContainerExit;
import dev.heddle.master.yarn.ExitStatus;
import dev.heddle.master.yarn.YarnAllocator;
import dev.heddle.monitoring.web.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;

/** What the submitter of a cluster-mode application sees of it: output, outcome and report. */
final class DriverOutput {
  private final byte[] secret;
  private final boolean waits;
  private final OutputFollower follower;
  private final Optional<Path> report;

  /** Refuses an unwritable report, so make it before submitting the application. */
  DriverOutput(Settings settings, Configuration configuration) {
    report = Report.destination(settings);
    waits = settings.get(YarnSettings.WAIT_FOR_COMPLETION);
    if (report.isPresent() && !waits) {
      throw new InvalidSettingException(
          "--report needs spark-submit to wait for the application. Leave spark.yarn.submit.waitAppCompletion true.");
    }
    secret = YarnAllocator.newSecret(settings, configuration);
    Owner owner = Owner.here(settings);
    follower = new OutputFollower(new OutputChannel(secret), System.out, System.err, owner);
  }

  /** The credentials that make the ApplicationMaster serve its output. */
  Credentials credentials() {
    Credentials credentials = new Credentials();
    if (waits) {
      credentials.addSecretKey(OutputChannel.ALIAS, secret);
    }
    return credentials;
  }

  /** Takes each of YARN's reports on the application, and follows the driver that it names. */
  void observe(ApplicationReport application) {
    if (application.getYarnApplicationState() == YarnApplicationState.RUNNING
        && application.getRpcPort() > 0) {
      try {
        follower.follow(
            application.getCurrentApplicationAttemptId(),
            application.getHost(),
            application.getRpcPort());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Takes YARN's last report, prints the outcome, and returns the status to exit with. */
  int conclude(ApplicationReport application) throws IOException {
    boolean complete = follower.awaitEnd();
    ApplicationId id = application.getApplicationId();
    String diagnostics = application.getDiagnostics();
    int status = ExitStatus.of(application.getFinalApplicationStatus(), diagnostics);
    if (status != 0) {
      // If the program's own failure was already printed with its output, show only the headline.
      boolean shown =
          complete && application.getYarnApplicationState() == YarnApplicationState.FINISHED;
      Terminal.say(
          shown ? diagnostics.lines().findFirst().orElse("") : ContainerExit.ofDriver(diagnostics));
    }
    if (report.isPresent() && complete && follower.report().length > 0) {
      Files.write(report.get(), follower.report());
      Terminal.say("Report: " + report.get());
    } else if (report.isPresent()) {
      Terminal.say("Warning: the driver sent no report.");
    }
    Terminal.say("Application " + id + " ended: " + application.getFinalApplicationStatus());
    if (!complete) {
      Terminal.say("For all of its output: spark-submit --logs " + id);
    }
    return status;
  }
}
