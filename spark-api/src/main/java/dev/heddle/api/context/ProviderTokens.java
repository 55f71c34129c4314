package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.TokenSource;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.spark.SparkConf;
import org.apache.spark.security.HadoopDelegationTokenProvider;
import org.slf4j.LoggerFactory;
import scala.Option;

/** Calls the {@link HadoopDelegationTokenProvider}s of the application and of its Spark home. */
public final class ProviderTokens implements TokenSource {
  /** Heddle fetches the file systems' tokens itself. */
  private static final String SPARKS_FOR_FILE_SYSTEMS =
      "org.apache.spark.deploy.security.HadoopFSDelegationTokenProvider";

  /** Sets the context class loader, where providers find their service's client and site file. */
  @Override
  public OptionalLong addTokens(Settings settings, ClassLoader loader, Credentials into) {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return callProviders(settings, loader, into);
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  private static OptionalLong callProviders(
      Settings settings, ClassLoader loader, Credentials into) {
    Configuration configuration = ApplicationInternals.hadoopConfiguration(settings);
    SparkConf conf = new SparkConf(false);
    settings.asMap().forEach(conf::set);
    LongStream.Builder expiries = LongStream.builder();
    Iterator<HadoopDelegationTokenProvider> providers =
        ServiceLoader.load(HadoopDelegationTokenProvider.class, loader).iterator();
    while (true) {
      try {
        if (!providers.hasNext()) {
          return expiries.build().min();
        }
        HadoopDelegationTokenProvider provider = providers.next();
        if (!provider.getClass().getName().equals(SPARKS_FOR_FILE_SYSTEMS)
            && isEnabled(provider.serviceName(), settings)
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

  private static boolean isEnabled(String service, Settings settings) {
    String name = service + ".enabled";
    Map<String, String> all = settings.asMap();
    return Stream.of(
            settings.family(SecuritySettings.PROVIDER_SWITCHES).get(name),
            all.get("spark.yarn.security.tokens." + name),
            all.get("spark.yarn.security.credentials." + name))
        .filter(Objects::nonNull)
        .findFirst()
        .filter("false"::equalsIgnoreCase)
        .isEmpty();
  }
}
