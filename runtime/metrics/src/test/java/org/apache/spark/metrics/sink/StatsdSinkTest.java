package org.apache.spark.metrics.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.MetricRegistry;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class StatsdSinkTest {
  /** The expected lines are those that Spark 4.3's sink sends for the same registry. */
  @Test
  void eachKindOfMetricHasSparksForm() throws IOException {
    MetricRegistry registry = new MetricRegistry();
    registry.counter("a b").inc(3);
    registry.register("fraction", (Gauge<Double>) () -> 1.2345);
    registry.register("text", (Gauge<String>) () -> "x");
    registry.histogram("h").update(4);
    registry.meter("m").mark();
    registry.timer("t").update(Duration.ofMillis(5));
    List<String> lines = new ArrayList<>();
    try (DatagramSocket server = new DatagramSocket(new InetSocketAddress("127.0.0.1", 0))) {
      Properties options = new Properties();
      options.putAll(
          Map.of("host", "127.0.0.1", "port", "" + server.getLocalPort(), "prefix", "p"));
      new StatsdSink(options, registry).report();
      server.setSoTimeout(60_000);
      while (lines.isEmpty() || !lines.get(lines.size() - 1).startsWith("p.t.mean_rate")) {
        DatagramPacket packet = new DatagramPacket(new byte[100], 100);
        server.receive(packet);
        lines.add(new String(packet.getData(), 0, packet.getLength(), UTF_8));
      }
    }
    assertThat(lines)
        .hasSize(33)
        .contains(
            "p.a-b:3|c",
            "p.fraction:1.23|g",
            "p.h.count:1|g",
            "p.h.max:4|ms",
            "p.h.p999:4.00|ms",
            "p.m.count:1|g",
            "p.t.max:5.00|ms",
            "p.t.count:1|g");
  }
}
