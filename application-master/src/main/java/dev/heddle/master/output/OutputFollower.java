package dev.heddle.master.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.driver.text.Owner;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.jspecify.annotations.Nullable;

/** The submitter's end of the relay: prints what each attempt's driver prints. */
public final class OutputFollower {
  private static final int CONNECT_MILLIS = 3000;

  /** The driver sends something every second, unless it is collecting garbage. */
  private static final int SILENCE_MILLIS = 120_000;

  private final OutputChannel channel;
  private final PrintStream stdout;
  private final PrintStream stderr;
  private final Owner owner;
  private final ByteArrayOutputStream report = new ByteArrayOutputStream();
  private @Nullable ApplicationAttemptId attempt;
  private @Nullable Socket socket;
  private CompletableFuture<Boolean> complete = CompletableFuture.completedFuture(false);

  public OutputFollower(
      OutputChannel channel, PrintStream stdout, PrintStream stderr, Owner owner) {
    this.owner = owner;
    this.channel = channel;
    this.stdout = stdout;
    this.stderr = stderr;
  }

  /** Starts to follow an attempt, unless it is followed already. Does not block. */
  public void follow(ApplicationAttemptId newAttempt, String host, int port) throws IOException {
    if (newAttempt.equals(attempt)) {
      return;
    }
    if (socket != null) {
      socket.close();
      complete.join();
      stderr.println("YARN has started the program again, as " + newAttempt + ".");
    }
    attempt = newAttempt;
    IdKeeper keeper = new IdKeeper(newAttempt.getApplicationId().toString(), stderr);
    Socket opened = channel.unconnectedClient();
    socket = opened;
    CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    complete = outcome;
    Daemons.start(
        "output-relay",
        () -> {
          try {
            outcome.complete(connect(opened, host, port) && copy(opened, keeper));
          } finally {
            outcome.complete(false);
          }
        });
  }

  /** Waits for the rest of the output, and tells whether all of it came. */
  public boolean awaitEnd() {
    return complete.join();
  }

  /** After {@link #awaitEnd}: the report, or nothing if the driver made none. */
  public byte[] report() {
    return report.toByteArray();
  }

  private boolean connect(Socket driver, String host, int port) {
    try {
      driver.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
      driver.setSoTimeout(SILENCE_MILLIS);
      driver.getOutputStream().write(channel.token());
      driver.getOutputStream().write(owner.seesBars() ? 1 : 0);
      return true;
    } catch (IOException e) {
      stderr.println(
          "Warning: the driver's output stays in its logs, because "
              + host
              + ":"
              + port
              + " is out of reach: "
              + e.getMessage());
      return false;
    }
  }

  private boolean copy(Socket driver, IdKeeper keeper) {
    report.reset();
    byte[] buffer = new byte[OutputChannel.FRAME_BYTES];

    try (driver) {
      DataInputStream in = new DataInputStream(new BufferedInputStream(driver.getInputStream()));
      for (int kind = in.readByte();
          kind != OutputChannel.Kind.END.ordinal();
          kind = in.readByte()) {
        int length = in.readInt();
        in.readFully(buffer, 0, length);
        if (kind == OutputChannel.Kind.BARS.ordinal()) {
          owner.show(new String(buffer, 0, length, UTF_8).lines().toList());
        } else if (kind == OutputChannel.Kind.REPORT.ordinal()) {
          report.write(buffer, 0, length);
        } else {
          keeper.print(
              kind == OutputChannel.Kind.STDOUT.ordinal() ? stdout : stderr, buffer, length);
        }
      }
      return true;
    } catch (IOException lost) {
      // YARN's report says what became of the driver.
      return false;
    } finally {
      owner.show(List.of());
      keeper.end();
    }
  }
}
