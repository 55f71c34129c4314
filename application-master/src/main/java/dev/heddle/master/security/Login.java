package dev.heddle.master.security;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Decides who this JVM is to Hadoop. By default that is Hadoop's own choice: the ticket cache, the
 * tokens in {@code HADOOP_TOKEN_FILE_LOCATION}, or without Kerberos the operating system's user.
 */
public final class Login {
  private Login() {}

  public static boolean isKerberized(Configuration configuration) {
    return !configuration
        .getTrimmed("hadoop.security.authentication", "simple")
        .equalsIgnoreCase("simple");
  }

  /** Whether the settings name both a principal and its keytab. One alone is refused. */
  public static boolean hasKeytab(Settings settings) {
    boolean principal = !settings.find(SecuritySettings.PRINCIPAL).orElse("").isEmpty();
    boolean keytab = !settings.find(SecuritySettings.KEYTAB).orElse("").isEmpty();
    if (principal != keytab) {
      throw new InvalidSettingException(
          "--principal and --keytab go together. Give both, or neither.");
    }
    return keytab;
  }

  /** The file that the setting names, with or without a {@code file:} or {@code local:} prefix. */
  public static Path keytab(Settings settings) {
    return Path.of(settings.get(SecuritySettings.KEYTAB).replaceFirst("^(file|local):", ""))
        .toAbsolutePath();
  }

  /**
   * Logs in from the keytab, if there is one, and keeps the tokens that the JVM was started with.
   */
  public static synchronized void logIn(Settings settings, Configuration configuration)
      throws IOException {
    UserGroupInformation.setConfiguration(configuration);
    if (!hasKeytab(settings) || UserGroupInformation.getLoginUser().isFromKeytab()) {
      return;
    }
    Path keytab = keytab(settings);
    if (!isKerberized(configuration)) {
      throw new InvalidSettingException(
          "--principal was given, but hadoop.security.authentication is not kerberos. Check"
              + " HADOOP_CONF_DIR, or drop --principal and --keytab.");
    }
    if (!Files.isReadable(keytab)) {
      throw new InvalidSettingException("Cannot read the keytab " + keytab + ".");
    }
    Credentials inherited = UserGroupInformation.getLoginUser().getCredentials();
    UserGroupInformation.loginUserFromKeytab(
        settings.get(SecuritySettings.PRINCIPAL), keytab.toString());
    UserGroupInformation.getLoginUser().addCredentials(inherited);
  }

  /** Makes every thread of this JVM act for another user, on the authority of the current one. */
  public static void actFor(String user) throws IOException {
    UserGroupInformation.setLoginUser(
        UserGroupInformation.createProxyUser(user, UserGroupInformation.getLoginUser()));
  }

  /** Whether this JVM can ask for delegation tokens, which takes a ticket and not a token. */
  public static boolean hasTicket() throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    return UserGroupInformation.isSecurityEnabled()
        && Optional.ofNullable(user.getRealUser()).orElse(user).hasKerberosCredentials();
  }

  /** Fails early without a ticket or token. Hadoop's own error comes late, and names no remedy. */
  public static void requireCredentials() throws IOException {
    if (UserGroupInformation.isSecurityEnabled()
        && !hasTicket()
        && UserGroupInformation.getCurrentUser().getTokens().isEmpty()) {
      throw new InvalidSettingException(
          "This cluster requires Kerberos, and there is no ticket. Run kinit, or give --principal"
              + " and --keytab.");
    }
  }
}
