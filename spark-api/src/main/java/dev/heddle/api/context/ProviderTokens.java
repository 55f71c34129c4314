package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.TokenSource;
import java.util.Iterator;
import java.util.Map;
import java.util.OptionalLong;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.spark.SparkConf;
import org.apache.spark.security.HadoopDelegationTokenProvider;
import org.slf4j.LoggerFactory;
import scala.Option;

/** Calls the application's {@link HadoopDelegationTokenProvider}s. */
public final class ProviderTokens implements TokenSource {
  @Override
  public OptionalLong addTokens(
      Settings settings, Configuration configuration, ClassLoader loader, Credentials into) {
    SparkConf conf = new SparkConf(false);
    settings.asMap().forEach(conf::set);
    Map<String, String> switches = settings.family(SecuritySettings.PROVIDER_SWITCHES);
    LongStream.Builder expiries = LongStream.builder();
    Iterator<HadoopDelegationTokenProvider> providers =
        ServiceLoader.load(HadoopDelegationTokenProvider.class, loader).iterator();
    while (true) {
      try {
        if (!providers.hasNext()) {
          return expiries.build().min();
        }
        HadoopDelegationTokenProvider provider = providers.next();
        if (!"false".equalsIgnoreCase(switches.get(provider.serviceName() + ".enabled"))
            && provider.delegationTokensRequired(conf, configuration)) {
          Option<Object> expiry = provider.obtainDelegationTokens(configuration, conf, into);
          if (expiry.isDefined()) {
            expiries.add((Long) expiry.get());
          }
        }
      } catch (ServiceConfigurationError | LinkageError e) {
        // A fat jar lists Spark's own providers, whose classes Heddle does not load.
        LoggerFactory.getLogger(ProviderTokens.class)
            .warn("Skipping a token provider: {}", e.toString());
      }
    }
  }
}
