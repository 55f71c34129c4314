package dev.heddle.metrics;

import com.codahale.metrics.MetricFilter;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a sink's options. A wrong value causes an exception that names the option. */
public record SinkOptions(Properties given) {
  public static void requirePeriod(TimeUnit unit, int period) {
    if (unit.toSeconds(period) < 1) {
      throw new IllegalArgumentException(
          "Its period is "
              + period
              + " "
              + unit.name().toLowerCase(Locale.ROOT)
              + ", but must be at least a second.");
    }
  }

  public Duration period() {
    TimeUnit unit =
        parse(
            "unit",
            "seconds",
            "a unit such as seconds or minutes",
            text -> TimeUnit.valueOf(text.toUpperCase(Locale.ROOT)));
    int period = parse("period", "10", "a whole number", Integer::valueOf);
    requirePeriod(unit, period);
    return Duration.of(period, unit.toChronoUnit());
  }

  /** The metrics whose names hold a match of {@code regex}. */
  public MetricFilter filter() {
    Pattern wanted = parse("regex", "", "a regular expression", Pattern::compile);
    return (name, metric) -> wanted.matcher(name).find();
  }

  /**
   * Unresolved, so a server that moves is found again. A null default makes the option required.
   */
  public InetSocketAddress address(@Nullable String defaultHost, @Nullable String defaultPort) {
    String host = parse("host", defaultHost, "a host's name", text -> text);
    return parse(
        "port",
        defaultPort,
        "a port",
        text -> InetSocketAddress.createUnresolved(host, Integer.parseInt(text)));
  }

  public <T> T parse(
      String key, @Nullable String fallback, String expected, Function<String, T> parser) {
    String text = given.containsKey(key) ? given.getProperty(key) : fallback;
    if (text == null) {
      throw new IllegalArgumentException("Its option " + key + " must be set to " + expected + ".");
    }
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Its option " + key + " is '" + text + "', but must be " + expected + ".", e);
    }
  }
}
