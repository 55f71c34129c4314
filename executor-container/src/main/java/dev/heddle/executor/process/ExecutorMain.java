package dev.heddle.executor.process;

import dev.heddle.bootstrap.jvm.HeapGrowth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An executor's container. Arguments: the driver's {@code host:port}, its own id, its host. */
public final class ExecutorMain {
  private static final int UNCAUGHT_ERROR = 50;
  private static final int OUT_OF_MEMORY = 52;

  /** How long the program's shutdown hooks may keep a container that has no driver. */
  private static final long EXIT_MILLIS = 3000;

  private ExecutorMain() {}

  public static void main(String[] args) throws InterruptedException {
    Thread.setDefaultUncaughtExceptionHandler(ExecutorMain::haltIfBroken);
    HeapGrowth.watch();
    int status = 1;
    try {
      new ExecutorProcess(launch(args), readSecret()).run();
      status = 0;
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("The executor exits: " + e.getMessage());
    } catch (RuntimeException | LinkageError e) {
      e.printStackTrace();
    }
    int exitStatus = status;
    new Thread(() -> System.exit(exitStatus), "heddle-exit").start();
    Thread.sleep(EXIT_MILLIS);
    Runtime.getRuntime().halt(exitStatus);
  }

  private static ExecutorProcess.Launch launch(String[] args) {
    if (args.length != 3) {
      throw new IllegalArgumentException("it needs the arguments DRIVER_HOST:PORT ID HOST");
    }
    List<Path> localDirectories = new ArrayList<>();
    for (String directory : environment("LOCAL_DIRS").split(",", -1)) {
      // The NodeManager deletes a container's own directories however it ends.
      localDirectories.add(Path.of(directory, environment("CONTAINER_ID")));
    }
    return new ExecutorProcess.Launch(
        args[0],
        Integer.parseInt(args[1]),
        args[2],
        System.getenv("SPARK_LOCAL_IP"),
        Path.of("").toAbsolutePath(),
        localDirectories);
  }

  private static byte[] readSecret() throws IOException {
    byte[] secret =
        ContainerCredentials.ofThisContainer().getSecretKey(ContainerCredentials.SECRET);
    if (secret == null) {
      throw new IOException("The container's credentials do not hold the application's secret");
    }
    return secret;
  }

  private static String environment(String name) {
    String value = System.getenv(name);
    if (value == null) {
      throw new IllegalArgumentException(name + " is not set, as it is in a YARN container");
    }
    return value;
  }

  /** An exception may end a thread of the program. After an Error, the JVM cannot be trusted. */
  private static void haltIfBroken(Thread thread, Throwable thrown) {
    try {
      System.err.println("Uncaught in thread " + thread.getName() + ":");
      thrown.printStackTrace();
    } finally {
      if (thrown instanceof Error) {
        Runtime.getRuntime()
            .halt(thrown instanceof OutOfMemoryError ? OUT_OF_MEMORY : UNCAUGHT_ERROR);
      }
    }
  }
}
