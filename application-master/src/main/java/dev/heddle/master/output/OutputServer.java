package dev.heddle.master.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.jvm.LastHook;
import dev.heddle.bootstrap.logging.RollingOutput;
import dev.heddle.driver.text.Owner;
import dev.heddle.monitoring.web.Report;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * Sends this container's log files to the submitter as they grow. The program writes only to the
 * files, so a slow or lost submitter cannot hold it up.
 */
public final class OutputServer implements Owner {
  private static final long POLL_MILLIS = 50;
  private static final int IDLE_POLLS_A_HEARTBEAT = 20;
  private static final int TOKEN_MILLIS = 5000;

  /** How long to wait for the submitter, which asks YARN for the address at least once a second. */
  private static final long ARRIVAL_MILLIS = 3000;

  private static final long STALL_MILLIS = 10_000;

  private final OutputChannel channel;
  private final Path logs;
  private final ServerSocket server;
  private final CountDownLatch arrived = new CountDownLatch(1);
  private final CountDownLatch ending = new CountDownLatch(1);
  private final CountDownLatch left = new CountDownLatch(1);
  private final Queue<byte[]> confidences = new ConcurrentLinkedQueue<>();
  private final AtomicReference<List<String>> unsentBars = new AtomicReference<>();
  private volatile boolean seesBars;
  private volatile long arrivalDeadline;
  private volatile long framesSent;

  /** A null address is every address of this host. */
  OutputServer(OutputChannel channel, Path logs, @Nullable InetAddress address) throws IOException {
    this.channel = channel;
    this.logs = logs;
    server = channel.unboundServer();
    server.bind(new InetSocketAddress(address, 0));
    Daemons.start("output-relay", this::accept);
  }

  /** Present if a submitter waits for the application. It serves until the JVM ends. */
  public static Optional<OutputServer> ofThisContainer(Credentials credentials) throws IOException {
    byte[] secret = credentials.getSecretKey(OutputChannel.ALIAS);
    if (secret == null) {
      return Optional.empty();
    }
    String bound = System.getenv("SPARK_LOCAL_IP");
    OutputServer output =
        new OutputServer(
            new OutputChannel(secret),
            Path.of(System.getProperty(RollingOutput.LOG_DIRECTORY)),
            bound == null ? null : InetAddress.getByName(bound));
    LastHook.add(output::finish);
    return Optional.of(output);
  }

  public static String host() {
    return System.getenv().getOrDefault("SPARK_LOCAL_IP", System.getenv("NM_HOST"));
  }

  public int port() {
    return server.getLocalPort();
  }

  @Override
  public void confide(String line) {
    confidences.add((line + "\n").getBytes(UTF_8));
  }

  @Override
  public boolean seesBars() {
    return seesBars;
  }

  @Override
  public void show(List<String> bars) {
    unsentBars.set(bars);
  }

  /** Notes that YARN has been given the address, which starts the wait for the submitter. */
  public void announced() {
    arrivalDeadline = System.currentTimeMillis() + ARRIVAL_MILLIS;
  }

  /** Lets the submitter connect before a very short program ends and YARN forgets the address. */
  public void awaitSubmitter() {
    await(arrived, arrivalDeadline - System.currentTimeMillis());
  }

  /** Sends the remaining output, for as long as the submitter keeps reading it. */
  void finish() {
    System.out.flush();
    System.err.flush();
    awaitSubmitter();
    ending.countDown();
    for (long seen = -1; arrived.getCount() == 0 && framesSent != seen; ) {
      seen = framesSent;
      if (await(left, STALL_MILLIS)) {
        break;
      }
    }
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean await(CountDownLatch latch, long millis) {
    try {
      return latch.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket caller = server.accept();
        Daemons.start("output-relay", () -> serve(caller));
      }
    } catch (IOException closed) {
      // The submitter has arrived, or the application is over.
    }
  }

  private void serve(Socket caller) {
    boolean admitted = false;
    try (caller) {
      caller.setSoTimeout(TOKEN_MILLIS);
      byte[] token = channel.token();
      admitted = MessageDigest.isEqual(token, caller.getInputStream().readNBytes(token.length));
      if (admitted) {
        seesBars = caller.getInputStream().read() == 1;
        arrived.countDown();
        // Only one caller is served, and a thread blocked in accept would delay the JVM's exit.
        server.close();
        caller.setTcpNoDelay(true);
        relay(new DataOutputStream(new BufferedOutputStream(caller.getOutputStream())));
      }
    } catch (IOException gone) {
      // The output is in the logs all the same.
    } finally {
      if (admitted) {
        seesBars = false;
        left.countDown();
      }
    }
  }

  private void relay(DataOutputStream out) throws IOException {
    byte[] buffer = new byte[OutputChannel.FRAME_BYTES];
    try (RandomAccessFile stdout = open("stdout");
        RandomAccessFile stderr = open("stderr")) {
      boolean last = false;
      for (int poll = 1; !last; poll++) {
        last = await(ending, POLL_MILLIS);
        for (byte[] line = confidences.poll(); line != null; line = confidences.poll()) {
          send(OutputChannel.Kind.STDERR, line, line.length, out);
        }
        sendNew(stdout, OutputChannel.Kind.STDOUT, buffer, out);
        sendNew(stderr, OutputChannel.Kind.STDERR, buffer, out);
        List<String> bars = unsentBars.getAndSet(null);
        if (bars != null) {
          byte[] text = String.join("\n", bars).getBytes(UTF_8);
          send(OutputChannel.Kind.BARS, text, text.length, out);
        }
        if (poll % IDLE_POLLS_A_HEARTBEAT == 0) {
          send(OutputChannel.Kind.STDERR, buffer, 0, out);
        }
      }
    }
    if (Files.exists(logs.resolve(Report.LOG_NAME))) {
      try (RandomAccessFile report = open(Report.LOG_NAME)) {
        sendNew(report, OutputChannel.Kind.REPORT, buffer, out);
      }
    }
    send(OutputChannel.Kind.END, buffer, 0, out);
  }

  private RandomAccessFile open(String name) throws IOException {
    return new RandomAccessFile(logs.resolve(name).toFile(), "r");
  }

  /** Sends a file only up to its present length, so that neither stream can starve the other. */
  private void sendNew(
      RandomAccessFile file, OutputChannel.Kind kind, byte[] buffer, DataOutputStream out)
      throws IOException {
    for (long unsent = file.length() - file.getFilePointer(); unsent > 0; unsent -= buffer.length) {
      int length = (int) Math.min(unsent, buffer.length);
      file.readFully(buffer, 0, length);
      send(kind, buffer, length, out);
    }
  }

  private void send(OutputChannel.Kind kind, byte[] buffer, int length, DataOutputStream out)
      throws IOException {
    out.writeByte(kind.ordinal());
    out.writeInt(length);
    out.write(buffer, 0, length);
    out.flush();
    framesSent++;
  }
}
