package dev.heddle.executor.process;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.logging.RollingOutput;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.context.ExecutorIdentity;
import dev.heddle.dataflow.task.Codecs;
import dev.heddle.executor.task.Executor;
import dev.heddle.executor.task.GarbageWatch;
import dev.heddle.executor.task.SharedFiles;
import dev.heddle.metrics.MetricsConfiguration;
import dev.heddle.metrics.Reporting;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.message.Properties;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.transport.BlockClient;
import dev.heddle.protocol.transport.BlockService;
import dev.heddle.protocol.transport.ControlStream;
import dev.heddle.protocol.transport.Transport;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Ready;
import dev.heddle.protocol.wire.Registration;
import io.grpc.ManagedChannel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Registers an executor with its driver, and runs it for as long as the driver is there. */
public final class ExecutorProcess {
  /**
   * Where an executor finds itself.
   *
   * @param localAddress the one address to listen on, or null for all
   */
  public record Launch(
      String driverAddress,
      int id,
      String host,
      @Nullable String localAddress,
      Path workingDirectory,
      List<Path> localDirectories) {}

  /** How long to wait for a driver that is connected but silent. It may be in a debugger. */
  private static final Duration DRIVER_TIMEOUT = Duration.ofMinutes(10);

  /** A peer that is paused for longer loses its connection, and its part of the send budget. */
  private static final Duration PEER_SILENCE = Duration.ofSeconds(30);

  private static final int MOST_BLOCK_THREADS = 8;

  private record Services(Executor executor, PeerConnections peers, SharedFiles files) {}

  private final Launch launch;
  private final ApplicationSecret secret;

  /** Carries only the driver's stream, so that no block delays a heartbeat. */
  private final Transport transport = new Transport("heddle-network");

  private final CompletableFuture<Settings> welcome = new CompletableFuture<>();
  private final CompletableFuture<Void> end = new CompletableFuture<>();
  private volatile @Nullable Services services;

  public ExecutorProcess(Launch launch, byte[] secret) {
    this.launch = launch;
    this.secret = new ApplicationSecret(secret);
  }

  /** Returns when the driver has said goodbye, and throws if it is lost or refuses. */
  public void run() throws IOException, InterruptedException {
    Thread preparing = Daemons.of("spark-libraries", ExecutorProcess::prepareSparkLibraries);
    preparing.start();
    try (transport) {
      ManagedChannel channel = transport.connect(launch.driverAddress(), secret, DRIVER_TIMEOUT);
      Link<ExecutorMessage> driver = ControlStream.connect(channel, new FromDriver());
      Registration.Builder registration =
          Registration.newBuilder().setExecutorId(launch.id()).setHost(launch.host());
      driver.send(ExecutorMessage.newBuilder().setRegistration(registration).build());
      CompletableFuture.anyOf(welcome, end).get();
      if (!end.isDone()) {
        Settings settings = welcome.get();
        RollingOutput.install(settings);
        preparing.join();
        int threads = Math.min(MOST_BLOCK_THREADS, settings.get(ResourceSettings.EXECUTOR_CORES));
        Transport blocks = new Transport("heddle-blocks", threads, PEER_SILENCE);
        Executor executor = start(settings, blocks, driver);
        startReporting(settings, executor);
        GarbageWatch watch =
            new GarbageWatch(settings, () -> Runtime.getRuntime().halt(GarbageWatch.EXIT_STATUS));
        try (blocks) {
          serve(settings, executor, blocks, driver);
          end.get();
        } finally {
          watch.stop();
          executor.close();
        }
      }
      end.get();
    } catch (ExecutionException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * Spark's helpers ask for the SparkEnv as they initialize, and a SparkEnv cannot be made without
   * them. So they are initialized first, before any SparkEnv exists.
   */
  private static void prepareSparkLibraries() {
    if (Arrangement.current().hasSparkLibraries()) {
      try {
        Class.forName("org.apache.spark.util.Utils$");
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException("The Spark home's jars are incomplete", e);
      }
    }
  }

  private Executor start(Settings settings, Transport blocks, Link<ExecutorMessage> driver) {
    List<Path> jars = new ArrayList<>();
    for (String jar : settings.get(ApplicationSettings.CONTAINER_JARS)) {
      jars.add(launch.workingDirectory().resolve(jar));
    }
    ApplicationClassLoader loader =
        new ApplicationClassLoader(
            jars,
            settings.get(JvmSettings.EXECUTOR_CLASS_PATH),
            settings.get(JvmSettings.EXECUTOR_USER_FIRST),
            ExecutorProcess.class.getClassLoader());
    new ExecutorIdentity(ExecutorIds.name(launch.id()), settings, loader).makeCurrent();
    BlockClient.Policy policy = BlockClient.Policy.of(settings);
    PeerConnections peers =
        new PeerConnections(
            launch.driverAddress(), address -> new BlockClient(blocks, address, secret, policy));
    Executor executor =
        new Executor(
            settings,
            new Executor.Surroundings(
                launch.id(),
                settings.get(ResourceSettings.EXECUTOR_CORES)
                    / settings.get(ResourceSettings.TASK_CPUS),
                loader,
                Codecs.of(settings, loader),
                launch.localDirectories(),
                () -> {
                  Objects.requireNonNull(services).files().fetchMissing();
                  return null;
                },
                driver,
                peers,
                peers::add,
                transport.thread()));
    SharedFiles files =
        new SharedFiles(executor.relay(), launch.workingDirectory(), loader::addJar);
    services = new Services(executor, peers, files);
    return executor;
  }

  /** The last report is made at the JVM's exit, as YARN may signal before the driver hangs up. */
  private static void startReporting(Settings settings, Executor executor) {
    MetricsConfiguration configuration = MetricsConfiguration.of(settings, "executor");
    if (configuration.sinks().isEmpty()) {
      return;
    }
    ExecutorIdentity identity = Objects.requireNonNull(ExecutorIdentity.current());
    Reporting reporting =
        Reporting.start(
            configuration,
            settings,
            settings.asMap().getOrDefault("spark.app.id", ""),
            identity.id(),
            identity.loader(),
            List.of(executor.startFigures()));
    Runtime.getRuntime().addShutdownHook(new Thread(reporting::stop, "heddle-metrics-exit"));
  }

  private void serve(
      Settings settings, Executor executor, Transport blocks, Link<ExecutorMessage> driver)
      throws IOException {
    Transport.Binding binding =
        new Transport.Binding(
            launch.localAddress(),
            settings.get(SchedulerSettings.BLOCK_PORT),
            settings.get(SchedulerSettings.PORT_RETRIES));
    int port = blocks.serve(binding, secret, new BlockService(executor, settings).definition());
    String address =
        Transport.address(Objects.requireNonNullElse(launch.localAddress(), launch.host()), port);
    driver.send(
        ExecutorMessage.newBuilder().setReady(Ready.newBuilder().setAddress(address)).build());
    long interval = settings.get(SchedulerSettings.HEARTBEAT_INTERVAL).toMillis();
    Runnable heartbeat = () -> driver.send(ExecutorMessage.getDefaultInstance());
    transport.thread().scheduleWithFixedDelay(heartbeat, interval, interval, TimeUnit.MILLISECONDS);
  }

  /** Runs on the network thread. Nothing but the welcome comes before the executor is ready. */
  private final class FromDriver implements Link<DriverMessage> {
    @Override
    public void send(DriverMessage message) {
      Services ready = services;
      if (ready == null) {
        welcome.complete(new Settings(Properties.fromWire(message.getWelcome().getSettingsList())));
        return;
      }
      if (!message.getCredentials().isEmpty()) {
        ContainerCredentials.add(message.getCredentials().newInput());
      }
      message.getPeersList().forEach(ready.peers()::add);
      for (int executorId : message.getLostPeersList()) {
        ready.peers().remove(executorId);
      }
      ready.files().announce(message.getFilesList());
      ready.executor().handle(message);
    }

    @Override
    public void close(boolean orderly, String reason) {
      if (orderly) {
        end.complete(null);
      } else {
        end.completeExceptionally(
            new IOException("No driver at " + launch.driverAddress() + ". " + reason));
      }
    }
  }
}
