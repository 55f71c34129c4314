package dev.heddle.integration.scale;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.launch.ClusterManager;
import dev.heddle.driver.launch.Launch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Stands in for YARN. It runs every {@link StandIn} in one further JVM, four to a made-up host. */
public final class StandIns implements ClusterManager, ExecutorAllocator {
  static final byte[] SECRET = {1, 2, 3};

  private static final int EXECUTORS_A_HOST = 4;

  private int target;

  /** Takes the driver's address and the number of executors. Ends when the driver's JVM does. */
  public static void main(String[] args) throws IOException {
    for (int index = 0; index < Integer.parseInt(args[1]); index++) {
      StandIn.start(index + 1, "node" + index / EXECUTORS_A_HOST, args[0]);
    }
    System.in.read();
    Runtime.getRuntime().halt(0);
  }

  @Override
  public void start(CompletableFuture<String> driverAddress, Listener listener) {
    driverAddress.thenAccept(this::startJvm);
  }

  private void startJvm(String driverAddress) {
    List<String> command =
        ScaleIT.java(List.of(), StandIns.class, driverAddress, Integer.toString(target));
    try {
      new ProcessBuilder(command).inheritIO().redirectInput(ProcessBuilder.Redirect.PIPE).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public ExecutorAllocator allocator(Launch launch, Settings settings, List<Resource> added) {
    return this;
  }

  @Override
  public byte[] secret() {
    return SECRET;
  }

  @Override
  public String applicationId() {
    return "application_1_0001";
  }

  @Override
  public Optional<String> attemptId() {
    return Optional.empty();
  }

  @Override
  public void setTarget(int executors) {
    target = executors;
  }

  @Override
  public void release(int executorId) {}

  @Override
  public void avoidHosts(Set<String> hosts) {}

  @Override
  public void stop(FinalStatus status, String diagnostics) {}
}
