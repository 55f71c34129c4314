package dev.heddle.driver.hadoop;

import dev.heddle.bootstrap.settings.Settings;
import java.util.OptionalLong;
import org.apache.hadoop.security.Credentials;

/** Fetches tokens for services other than file systems. The Spark API supplies it as a service. */
public interface TokenSource {
  /**
   * Adds tokens to {@code into}.
   *
   * @param loader the application's, where providers are looked for
   * @return when the first of them must be replaced, in epoch milliseconds, if that is known
   */
  OptionalLong addTokens(Settings settings, ClassLoader loader, Credentials into);
}
