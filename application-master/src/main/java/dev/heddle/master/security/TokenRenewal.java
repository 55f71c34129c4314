package dev.heddle.master.security;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.Collections;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * With a keytab, replaces the delegation tokens for as long as this JVM lives, so that an
 * application can outlive any one of them. The driver does this in both modes, so that in client
 * mode the keytab stays on its machine.
 */
public final class TokenRenewal {
  private static final long SHORTEST_WAIT = Duration.ofSeconds(1).toMillis();
  private static final long LONGEST_RETRY = Duration.ofMinutes(5).toMillis();

  // Guarded by the class.
  private static boolean running;
  private static @Nullable Credentials latest;
  private static Consumer<Credentials> subscriber = tokens -> {};

  private final DelegationTokens source;
  private final String principal;
  private final Path keytab;

  private TokenRenewal(DelegationTokens source) {
    this.source = source;
    this.principal = source.settings().get(SecuritySettings.PRINCIPAL);
    this.keytab = Login.keytab(source.settings());
  }

  /** Starts renewing, if there is a keytab and this JVM is not renewing already. */
  public static synchronized void start(Settings settings, Configuration configuration) {
    if (!running && Login.hasKeytab(settings)) {
      running = true;
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      Daemons.start(
          "token-renewal",
          new TokenRenewal(new DelegationTokens(settings, configuration, loader))::run);
    }
  }

  /** Sets the one receiver of new tokens, which gets the latest at once and must not block. */
  public static synchronized void subscribe(Consumer<Credentials> receiver) {
    subscriber = receiver;
    if (latest != null) {
      receiver.accept(latest);
    }
  }

  /** Gives tokens that another JVM has renewed to this JVM's user and to the receiver. */
  public static void adopt(Credentials tokens) throws IOException {
    UserGroupInformation.getLoginUser().addCredentials(tokens);
    publish(tokens);
  }

  private static synchronized void publish(Credentials tokens) {
    Credentials merged = latest == null ? new Credentials() : new Credentials(latest);
    merged.addAll(tokens);
    latest = merged;
    subscriber.accept(merged);
  }

  private void run() {
    double ratio = source.settings().get(SecuritySettings.RENEWAL_RATIO);
    long retry = SHORTEST_WAIT;
    try {
      while (true) {
        long wait;
        try {
          wait = (long) ((renew() - System.currentTimeMillis()) * ratio);
          retry = SHORTEST_WAIT;
        } catch (IOException | RuntimeException e) {
          LoggerFactory.getLogger(TokenRenewal.class)
              .warn("Cannot replace the delegation tokens; will try again: {}", e.toString());
          wait = retry;
          retry = Math.min(LONGEST_RETRY, 2 * retry);
        }
        Thread.sleep(Math.max(SHORTEST_WAIT, wait));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Publishes new tokens, and returns their expiry. If some fail, it publishes the rest first. */
  private long renew() throws IOException, InterruptedException {
    UserGroupInformation fetcher =
        UserGroupInformation.loginUserFromKeytabAndReturnUGI(principal, keytab.toString());
    DelegationTokens.Batch batch;
    try {
      batch =
          fetcher.doAs((PrivilegedExceptionAction<DelegationTokens.Batch>) source::replacements);
    } finally {
      FileSystem.closeAllForUGI(fetcher);
    }
    Credentials all = new Credentials(batch.ofFileSystems());
    all.addAll(batch.others());
    // Hadoop prefers a token to a ticket. So a JVM that uses file system tokens needs the new ones,
    // and a JVM that uses its ticket must not get any, or it could not fetch tokens for its next
    // application.
    UserGroupInformation own = UserGroupInformation.getLoginUser();
    boolean usesTicket =
        Collections.disjoint(
            own.getCredentials().getTokenMap().keySet(),
            batch.ofFileSystems().getTokenMap().keySet());
    own.addCredentials(usesTicket ? batch.others() : all);
    publish(all);
    if (!batch.failures().isEmpty()) {
      throw new IOException(batch.failures().toString());
    }
    return batch.expiry();
  }
}
