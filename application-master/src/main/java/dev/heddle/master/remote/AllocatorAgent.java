package dev.heddle.master.remote;

import com.google.protobuf.ByteString;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.launch.Launch;
import dev.heddle.executor.process.ContainerCredentials;
import dev.heddle.master.security.TokenRenewal;
import dev.heddle.master.yarn.ApplicationMaster;
import dev.heddle.master.yarn.YarnAllocator;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.transport.Transport;
import dev.heddle.protocol.wire.AllocationGrpc;
import dev.heddle.protocol.wire.AllocatorCommand;
import dev.heddle.protocol.wire.AllocatorEvent;
import dev.heddle.protocol.wire.ExecutorExit;
import dev.heddle.protocol.wire.ExecutorLaunch;
import io.grpc.Channel;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The program that a managed ApplicationMaster runs in client mode. It lends the ordinary allocator
 * to the driver, and ends when the driver stops or is lost.
 */
public final class AllocatorAgent
    implements StreamObserver<AllocatorCommand>, ExecutorAllocator.Listener {
  private final ExecutorAllocator allocator;
  private final StreamObserver<AllocatorEvent> driver;

  /** The driver's commands, queued because they may arrive before the allocator has started. */
  private final BlockingQueue<AllocatorCommand> commands = new LinkedBlockingQueue<>();

  private AllocatorAgent(ExecutorAllocator allocator, Channel channel) {
    this.allocator = allocator;
    this.driver = AllocationGrpc.newStub(channel).connect(this);
  }

  /** Takes the driver's two addresses: the one for this agent, and the one for executors. */
  public static void main(String[] addresses) throws IOException, InterruptedException {
    ApplicationMaster master = ApplicationMaster.of(Launch.current()).orElseThrow();
    Settings settings = master.plan().settings();
    byte[] secret =
        ContainerCredentials.ofThisContainer().getSecretKey(ContainerCredentials.SECRET);
    ExecutorAllocator allocator = new YarnAllocator(settings, master, () -> secret);
    try (Transport transport = new Transport("allocator-agent")) {
      Channel channel =
          transport.connect(
              addresses[0],
              new ApplicationSecret(secret),
              settings.get(SchedulerSettings.NETWORK_TIMEOUT));
      AllocatorAgent agent = new AllocatorAgent(allocator, channel);
      allocator.setTarget(settings.get(ResourceSettings.EXECUTOR_INSTANCES));
      allocator.start(CompletableFuture.completedFuture(addresses[1]), agent);
      String failure = agent.obeyUntilStopped();
      allocator.stop(ExecutorAllocator.FinalStatus.SUCCEEDED, "");
      if (!failure.isEmpty()) {
        throw new IOException("The driver at " + addresses[0] + " " + failure);
      }
    }
  }

  /** Returns why the application failed, or the empty string. */
  private String obeyUntilStopped() throws IOException, InterruptedException {
    while (true) {
      AllocatorCommand command = commands.take();
      switch (command.getCommandCase()) {
        case TARGET -> allocator.setTarget(command.getTarget());
        case RELEASE -> allocator.release(command.getRelease());
        case AVOID -> allocator.avoidHosts(Set.copyOf(command.getAvoid().getNamesList()));
        case PREFER -> allocator.preferHosts(command.getPrefer().getTasksMap());
        case REGISTERED -> allocator.registered(command.getRegistered());
        case TRACK -> allocator.track(command.getTrack());
        case CREDENTIALS ->
            TokenRenewal.adopt(ContainerCredentials.read(command.getCredentials().newInput()));
        case STOP -> {
          return command.getStop();
        }
        case COMMAND_NOT_SET -> throw new IllegalArgumentException("An empty command");
      }
    }
  }

  @Override
  public void onNext(AllocatorCommand command) {
    commands.add(command);
  }

  @Override
  public void onError(Throwable failure) {
    onNext(
        AllocatorCommand.newBuilder()
            .setStop("cannot be reached: " + failure.getMessage())
            .build());
  }

  @Override
  public void onCompleted() {
    onNext(AllocatorCommand.newBuilder().setStop("hung up").build());
  }

  @Override
  public void executorLaunched(
      int executorId, String host, String driverAddress, String logAddress) {
    send(
        AllocatorEvent.newBuilder()
            .setLaunched(
                ExecutorLaunch.newBuilder()
                    .setExecutorId(executorId)
                    .setHost(host)
                    .setDriverAddress(driverAddress)
                    .setLogAddress(logAddress)));
  }

  @Override
  public void executorExited(int executorId, String diagnostics, boolean causedByApplication) {
    send(
        AllocatorEvent.newBuilder()
            .setExited(
                ExecutorExit.newBuilder()
                    .setExecutorId(executorId)
                    .setDiagnostics(diagnostics)
                    .setCausedByApplication(causedByApplication)));
  }

  @Override
  public void executorDraining(int executorId, boolean draining) {
    AllocatorEvent.Builder event = AllocatorEvent.newBuilder();
    send(draining ? event.setDrainingExecutor(executorId) : event.setUsableExecutor(executorId));
  }

  @Override
  public void credentialsRenewed(byte[] credentials) {
    send(AllocatorEvent.newBuilder().setCredentials(ByteString.copyFrom(credentials)));
  }

  @Override
  public void waiting(String explanation) {
    send(AllocatorEvent.newBuilder().setWaiting(explanation));
  }

  @Override
  public void applicationFailed(String message) {
    send(AllocatorEvent.newBuilder().setFailure(message));
  }

  private synchronized void send(AllocatorEvent.Builder event) {
    driver.onNext(event.build());
  }
}
