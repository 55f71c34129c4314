package org.apache.spark.metrics.sink;

import com.codahale.metrics.MetricRegistry;
import com.codahale.metrics.graphite.Graphite;
import com.codahale.metrics.graphite.GraphiteReporter;
import com.codahale.metrics.graphite.GraphiteSender;
import com.codahale.metrics.graphite.GraphiteUDP;
import dev.heddle.metrics.SinkOptions;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Properties;

/** Sends the metrics to Graphite, as plain text. */
public class GraphiteSink extends PeriodicSink {
  public GraphiteSink(Properties options, MetricRegistry registry) {
    super(
        options,
        GraphiteReporter.forRegistry(registry)
            .prefixedWith(options.getProperty("prefix", ""))
            .filter(new SinkOptions(options).filter())
            .build(sender(new SinkOptions(options))));
  }

  private static GraphiteSender sender(SinkOptions options) {
    InetSocketAddress server = options.address(null, null);
    return options.parse(
        "protocol",
        "tcp",
        "tcp or udp",
        protocol ->
            switch (protocol.toLowerCase(Locale.ROOT)) {
              case "tcp" -> new Graphite(server.getHostString(), server.getPort());
              case "udp" -> new GraphiteUDP(server.getHostString(), server.getPort());
              default -> throw new IllegalArgumentException();
            });
  }
}
