package dev.heddle.master.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.driver.text.Owner;
import dev.heddle.monitoring.web.Report;
import dev.heddle.protocol.security.ApplicationSecret;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Random;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputRelayTest {
  @TempDir Path logs;
  private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyByteReachesTheSubmitterAndNoneAStranger(boolean encrypted) throws IOException {
    byte[] binary = new byte[3 * OutputChannel.FRAME_BYTES + 5];
    new Random(1).nextBytes(binary);
    Files.write(logs.resolve("stdout"), binary);
    Files.writeString(logs.resolve("stderr"), "early\n");
    OutputChannel channel = new OutputChannel(ApplicationSecret.generate(encrypted));
    OutputServer server = new OutputServer(channel, logs, InetAddress.getLoopbackAddress());

    OutputFollower stranger =
        follow(new OutputChannel(ApplicationSecret.generate(encrypted)), server);
    assertThat(stranger.awaitEnd()).isFalse();
    assertThat(stdout.size()).isZero();
    stderr.reset();

    OutputFollower submitter = follow(channel, server);
    org.awaitility.Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> stderr.size() > 0);
    Files.writeString(logs.resolve("stderr"), "late", StandardOpenOption.APPEND);
    Files.writeString(logs.resolve(Report.LOG_NAME), "<html>");
    server.finish();

    assertThat(submitter.awaitEnd()).isTrue();
    assertThat(stdout.toByteArray()).isEqualTo(binary);
    assertThat(stderr.toString(UTF_8)).isEqualTo("early\nlate");
    assertThat(submitter.report()).asString(UTF_8).isEqualTo("<html>");
  }

  private OutputFollower follow(OutputChannel channel, OutputServer server) throws IOException {
    OutputFollower follower =
        new OutputFollower(channel, new PrintStream(stdout), new PrintStream(stderr), Owner.ABSENT);
    follower.follow(
        ApplicationAttemptId.fromString("appattempt_1_0001_000001"),
        InetAddress.getLoopbackAddress().getHostAddress(),
        server.port());
    return follower;
  }
}
