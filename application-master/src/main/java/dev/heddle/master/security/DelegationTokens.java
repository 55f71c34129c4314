package dev.heddle.master.security;

import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.hadoop.TokenSource;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;

/**
 * Fetches what containers authenticate with: tokens for the file systems that the settings name,
 * and those of every {@link TokenSource}.
 */
public record DelegationTokens(Settings settings, Configuration configuration, ClassLoader loader) {
  /**
   * New tokens, and the epoch millisecond at which the first of them expires. A service that fails
   * holds up none of the others.
   */
  record Batch(
      Credentials ofFileSystems, Credentials others, long expiry, List<Exception> failures) {}

  /**
   * The user's credentials, with new tokens that the ResourceManager renews until their maximum
   * age. A JVM without a ticket passes on the tokens that it was started with.
   */
  public Credentials forSubmission() throws IOException {
    Credentials credentials = ofCurrentUser();
    if (areFetchedHere()) {
      String renewer = YarnClientUtils.getRmPrincipal(configuration);
      if (renewer == null) {
        throw new IOException("yarn.resourcemanager.principal is not set. Check HADOOP_CONF_DIR.");
      }
      List<String> strangers = settings.get(SecuritySettings.UNRENEWED_FILE_SYSTEMS);
      for (URI place : fileSystems()) {
        // YARN refuses an application if it cannot renew a token, unless the token has no renewer.
        boolean foreign = strangers.stream().anyMatch(other -> sameHost(place, other));
        addTokens(place, foreign ? "" : renewer, credentials);
      }
      // A driver in this JVM needs these too, since its ticket may not open those services.
      Credentials others = new Credentials();
      addOtherTokens(others);
      UserGroupInformation.getCurrentUser().addCredentials(others);
      credentials.addAll(others);
    }
    return credentials;
  }

  /** False where a workflow tool has supplied the tokens, which then remain its own to cancel. */
  public static boolean areFetchedHere() throws IOException {
    return Login.hasTicket()
        && System.getenv(UserGroupInformation.HADOOP_TOKEN_FILE_LOCATION) == null;
  }

  /** Everything that this JVM's user holds, except the ApplicationMaster's own token. */
  public static Credentials ofCurrentUser() throws IOException {
    Credentials own = UserGroupInformation.getCurrentUser().getCredentials();
    Credentials credentials = new Credentials();
    own.getTokenMap()
        .forEach(
            (alias, token) -> {
              if (!token.getKind().equals(AMRMTokenIdentifier.KIND_NAME)) {
                credentials.addToken(alias, token);
              }
            });
    own.getSecretKeyMap().forEach(credentials::addSecretKey);
    return credentials;
  }

  /** Call this as a user who has a ticket and no tokens, or Hadoop refuses to issue any. */
  Batch replacements() throws InterruptedException {
    Credentials tokens = new Credentials();
    List<Exception> failures = new ArrayList<>();
    long expiry = Long.MAX_VALUE;
    for (URI place : fileSystems()) {
      try {
        expiry = Math.min(expiry, addReplacements(place, tokens));
      } catch (IOException | RuntimeException e) {
        failures.add(e);
      }
    }
    Credentials others = new Credentials();
    try {
      expiry = Math.min(expiry, addOtherTokens(others));
    } catch (RuntimeException e) {
      failures.add(e);
    }
    return new Batch(tokens, others, expiry, failures);
  }

  /** Adds new tokens for one file system, and returns when the first of them expires. */
  private long addReplacements(URI place, Credentials into)
      throws IOException, InterruptedException {
    Credentials tokens = new Credentials();
    addTokens(place, UserGroupInformation.getCurrentUser().getUserName(), tokens);
    into.addAll(tokens);
    long expiry = Long.MAX_VALUE;
    for (Token<?> token : tokens.getAllTokens()) {
      // Renewing a token is the only way to learn how long it lasts.
      if (token.isManaged()) {
        expiry = Math.min(expiry, token.renew(configuration));
      }
    }
    return expiry;
  }

  private Set<URI> fileSystems() {
    List<String> places = new ArrayList<>(settings.get(SecuritySettings.FILE_SYSTEMS));
    settings.find(YarnSettings.STAGING_DIRECTORY).ifPresent(places::add);
    List<String> used = new ArrayList<>();
    settings.find(SchedulerSettings.POOL_FILE).ifPresent(used::add);
    settings.find(ApiSettings.CHECKPOINT_DIRECTORY).ifPresent(used::add);
    if (settings.get(MonitoringSettings.EVENT_LOG)) {
      used.add(settings.get(MonitoringSettings.EVENT_LOG_DIRECTORY));
    }
    // Only HDFS and ViewFs, since the submitter may lack the connector for other file systems.
    used.stream().filter(place -> place.matches("(hdfs|viewfs):.*")).forEach(places::add);
    URI usual = FileSystem.getDefaultUri(configuration).resolve("/");
    Set<URI> roots = new LinkedHashSet<>(List.of(usual));
    for (String place : places) {
      roots.add(usual.resolve(new Path(place).toUri()).resolve("/"));
    }
    return roots;
  }

  private static boolean sameHost(URI place, String other) {
    return place.getHost() != null && place.getHost().equals(new Path(other).toUri().getHost());
  }

  private void addTokens(URI place, String renewer, Credentials into) throws IOException {
    // The connector may be in the application's jars.
    Configuration withJars = new Configuration(configuration);
    withJars.setClassLoader(loader);
    try (FileSystem fileSystem = FileSystem.newInstance(place, withJars)) {
      fileSystem.addDelegationTokens(renewer, into);
    } catch (IOException e) {
      throw new IOException(
          "Cannot get a delegation token for " + place + ": " + e.getMessage(), e);
    }
  }

  private long addOtherTokens(Credentials into) {
    long expiry = Long.MAX_VALUE;
    for (TokenSource source :
        ServiceLoader.load(TokenSource.class, TokenSource.class.getClassLoader())) {
      expiry = Math.min(expiry, source.addTokens(settings, loader, into).orElse(expiry));
    }
    return expiry;
  }
}
