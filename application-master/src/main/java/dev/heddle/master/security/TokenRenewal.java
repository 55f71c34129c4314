package dev.heddle.master.security;

import dev.heddle.bootstrap.settings.SecuritySettings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * With a keytab, replaces the delegation tokens for as long as this JVM lives, so that an
 * application can outlive any one of them.
 */
public final class TokenRenewal {
  private static final long SHORTEST_WAIT = Duration.ofSeconds(1).toMillis();
  private static final long LONGEST_RETRY = Duration.ofMinutes(5).toMillis();

  private static @Nullable TokenRenewal running;

  private final DelegationTokens source;
  private final String principal;
  private final Path keytab;
  private @Nullable Credentials latest;
  private Consumer<Credentials> subscriber = tokens -> {};

  private TokenRenewal(DelegationTokens source, String principal, Path keytab) {
    this.source = source;
    this.principal = principal;
    this.keytab = keytab;
  }

  /** Starts to renew, unless this JVM already does. */
  public static synchronized void start(DelegationTokens source, Path keytab) {
    if (running == null) {
      running = new TokenRenewal(source, source.settings().get(SecuritySettings.PRINCIPAL), keytab);
      Thread thread = new Thread(running::run, "token-renewal");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Replaces the one receiver of new tokens, who is first given the latest. It must not block. */
  public static synchronized void subscribe(Consumer<Credentials> receiver) {
    if (running != null) {
      running.subscriber = receiver;
      if (running.latest != null) {
        receiver.accept(running.latest);
      }
    }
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

  /** Returns when the new tokens expire. */
  private long renew() throws IOException, InterruptedException {
    DelegationTokens.Batch batch =
        UserGroupInformation.loginUserFromKeytabAndReturnUGI(principal, keytab.toString())
            .doAs((PrivilegedExceptionAction<DelegationTokens.Batch>) source::replacements);
    // Hadoop prefers a token to a ticket, so this JVM too would fail with an old one.
    UserGroupInformation.getLoginUser().addCredentials(batch.tokens());
    synchronized (TokenRenewal.class) {
      latest = batch.tokens();
      subscriber.accept(batch.tokens());
    }
    return batch.expiry();
  }
}
