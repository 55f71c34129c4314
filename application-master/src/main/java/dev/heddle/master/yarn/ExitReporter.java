package dev.heddle.master.yarn;

import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.executor.process.ContainerCredentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Ends an application whose program called {@code System.exit}. A shutdown hook cannot learn the
 * status, so the container's command passes it to this second JVM. Otherwise YARN would count the
 * attempt as lost and run the program again.
 */
public final class ExitReporter {
  /** Holds the ApplicationMaster's credentials, whose token YARN may have replaced since launch. */
  static final String HANDOVER_FILE = "__heddle_exit__";

  private ExitReporter() {}

  static void handOver() throws IOException {
    Path file =
        Files.createFile(
            Path.of(HANDOVER_FILE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    Files.write(
        file, ContainerCredentials.toBytes(UserGroupInformation.getLoginUser().getCredentials()));
  }

  public static void main(String[] arguments) throws IOException {
    Credentials credentials =
        ContainerCredentials.read(Files.newInputStream(Path.of(HANDOVER_FILE)));
    ApplicationPlan plan = ApplicationPlan.readFrom(credentials);
    Configuration configuration = YarnConfigurations.of(plan.settings());
    UserGroupInformation.setConfiguration(configuration);
    UserGroupInformation user = UserGroupInformation.getLoginUser();
    user.addCredentials(credentials);
    Outcome outcome = new Outcome(Integer.parseInt(arguments[0]), "");
    new ResourceManagerLink(
            configuration, user, ApplicationMaster.attemptOfThisContainer(), plan.settings())
        .unregister(ExitStatus.finalStatus(outcome), ExitStatus.diagnostics(outcome));
    ApplicationMaster.deleteStaging(plan, configuration);
  }
}
