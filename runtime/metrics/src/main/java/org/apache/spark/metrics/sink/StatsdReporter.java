package org.apache.spark.metrics.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.Metered;
import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.ScheduledReporter;
import com.codahale.metrics.Snapshot;
import com.codahale.metrics.Timer;
import dev.heddle.metrics.SinkOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Sends each value in a datagram of its own, with the names and types that Spark gives them. */
final class StatsdReporter extends ScheduledReporter {
  private final InetSocketAddress server;
  private final String prefix;

  StatsdReporter(MetricRegistry registry, SinkOptions options) {
    super(registry, "statsd-reporter", options.filter(), TimeUnit.SECONDS, TimeUnit.MILLISECONDS);
    server = options.address("127.0.0.1", "8125");
    prefix = options.given().getProperty("prefix", "");
  }

  @Override
  @SuppressWarnings("rawtypes") // Dropwizard's signature has a raw type.
  public void report(
      SortedMap<String, Gauge> gauges,
      SortedMap<String, Counter> counters,
      SortedMap<String, Histogram> histograms,
      SortedMap<String, Meter> meters,
      SortedMap<String, Timer> timers) {
    List<String> lines = new ArrayList<>();
    gauges.forEach(
        (name, gauge) -> {
          if (gauge.getValue() instanceof Number value) {
            lines.add(line(name, value, "g"));
          }
        });
    counters.forEach((name, counter) -> lines.add(line(name, counter.getCount(), "c")));
    histograms.forEach(
        (name, histogram) -> {
          lines.add(line(name + ".count", histogram.getCount(), "g"));
          spread(histogram.getSnapshot())
              .forEach((part, value) -> lines.add(line(name + part, value, "ms")));
        });
    meters.forEach((name, meter) -> addRates(name, meter, lines));
    timers.forEach(
        (name, timer) -> {
          spread(timer.getSnapshot())
              .forEach(
                  (part, nanos) ->
                      lines.add(line(name + part, convertDuration(nanos.doubleValue()), "ms")));
          addRates(name, timer, lines);
        });
    send(lines);
  }

  private static Map<String, Number> spread(Snapshot values) {
    return Map.of(
        ".max",
        values.getMax(),
        ".mean",
        values.getMean(),
        ".min",
        values.getMin(),
        ".stddev",
        values.getStdDev(),
        ".p50",
        values.getMedian(),
        ".p75",
        values.get75thPercentile(),
        ".p95",
        values.get95thPercentile(),
        ".p98",
        values.get98thPercentile(),
        ".p99",
        values.get99thPercentile(),
        ".p999",
        values.get999thPercentile());
  }

  private void addRates(String name, Metered meter, List<String> lines) {
    lines.add(line(name + ".count", meter.getCount(), "g"));
    lines.add(line(name + ".m1_rate", meter.getOneMinuteRate(), "ms"));
    lines.add(line(name + ".m5_rate", meter.getFiveMinuteRate(), "ms"));
    lines.add(line(name + ".m15_rate", meter.getFifteenMinuteRate(), "ms"));
    lines.add(line(name + ".mean_rate", meter.getMeanRate(), "ms"));
  }

  private String line(String name, Number value, String type) {
    boolean fractional =
        value instanceof Double || value instanceof Float || value instanceof BigDecimal;
    return MetricRegistry.name(prefix, name).replaceAll("\\s+", "-")
        + ":"
        + (fractional ? String.format(Locale.ROOT, "%.2f", value.doubleValue()) : value)
        + "|"
        + type;
  }

  private void send(List<String> lines) {
    try (DatagramSocket socket = new DatagramSocket()) {
      InetAddress host = InetAddress.getByName(server.getHostString());
      for (String line : lines) {
        byte[] bytes = line.getBytes(UTF_8);
        socket.send(new DatagramPacket(bytes, bytes.length, host, server.getPort()));
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(StatsdReporter.class)
          .warn(
              "Cannot send metrics to StatsD at {}:{}: {}",
              server.getHostString(),
              server.getPort(),
              e.toString());
    }
  }
}
