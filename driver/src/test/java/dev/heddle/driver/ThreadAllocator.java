package dev.heddle.driver;

import dev.heddle.executor.process.ExecutorProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Runs real executors on threads of this JVM, connected over loopback gRPC. */
final class ThreadAllocator implements ExecutorAllocator {
  private final Path directory;
  private final Map<Integer, Thread> executors = new HashMap<>();
  private CompletableFuture<String> driverAddress;
  private Listener listener;
  private int target;
  private int lastId;
  private FinalStatus finalStatus;

  ThreadAllocator(Path directory) {
    this.directory = directory;
  }

  Path workingDirectory(int executorId) {
    return directory.resolve("executor-" + executorId);
  }

  synchronized int running() {
    return executors.size();
  }

  synchronized FinalStatus finalStatus() {
    return finalStatus;
  }

  synchronized void failApplication(String message) {
    listener.applicationFailed(message);
  }

  synchronized void drain(int executorId) {
    listener.executorDraining(executorId, true);
  }

  /** Runs an executor on this thread until it ends. */
  void runExecutor(int id, byte[] secret) throws IOException, InterruptedException {
    Path home = Files.createDirectories(workingDirectory(id));
    new ExecutorProcess(
            new ExecutorProcess.Launch(
                driverAddress.join(), id, "localhost", "127.0.0.1", home, List.of(home)),
            secret)
        .run();
  }

  private synchronized void topUp() {
    while (listener != null && finalStatus == null && executors.size() < target) {
      int id = ++lastId;
      Thread thread = new Thread(() -> supervise(id));
      executors.put(id, thread);
      thread.start();
    }
  }

  private void supervise(int id) {
    String diagnostics = "exited";
    try {
      runExecutor(id, secret());
    } catch (IOException | InterruptedException e) {
      diagnostics = e.toString();
    }
    synchronized (this) {
      executors.remove(id);
      listener.executorExited(id, diagnostics, false);
      topUp();
    }
  }

  @Override
  public byte[] secret() {
    return new byte[] {1, 2, 3};
  }

  @Override
  public synchronized void start(CompletableFuture<String> address, Listener given) {
    driverAddress = address;
    listener = given;
    topUp();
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
  public synchronized void setTarget(int count) {
    target = count;
    topUp();
  }

  @Override
  public synchronized void release(int executorId) {
    Optional.ofNullable(executors.get(executorId)).ifPresent(Thread::interrupt);
  }

  @Override
  public void avoidHosts(Set<String> hosts) {}

  @Override
  public synchronized void stop(FinalStatus status, String diagnostics) {
    finalStatus = status;
  }
}
