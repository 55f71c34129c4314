package dev.heddle.driver.launch;

import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.Driver;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.text.Owner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What the launcher of a program shares with the drivers that the program starts. A context's
 * constructor has no argument for it, so a JVM has one current launch. Thread-safe.
 */
public final class Launch {
  /** The container in which a cluster-mode program runs. */
  public interface Container {
    Owner owner();

    /** Gives back the executors that were asked for ahead of the program. */
    void needNoExecutors() throws IOException;

    WebProxy proxy(String applicationId, Settings settings) throws IOException;
  }

  /** The current launch. It stays empty for a program that is started without spark-submit. */
  private static volatile Launch current =
      new Launch(new Settings(Map.of()), List.of(), Optional.empty());

  private final Settings settings;
  private final List<Resource> resources;
  private final Optional<Container> container;
  private final CompletableFuture<Outcome> ending = new CompletableFuture<>();
  private volatile @Nullable Driver latest;

  public Launch(Settings settings, List<Resource> resources, Optional<Container> container) {
    this.settings = settings;
    this.resources = resources;
    this.container = container;
  }

  public static Launch current() {
    return current;
  }

  /** Makes this the current launch, and calls the program's main on this thread. */
  public Outcome run(UserProgram program, List<Path> jars) {
    current = this;
    Outcome outcome = program.run(settings, jars);
    ending.complete(outcome);
    return outcome;
  }

  /** The settings as submitted. The program may give its context different ones. */
  public Settings settings() {
    return settings;
  }

  /** The resources as submitted. The program may add more, but cannot remove these. */
  public List<Resource> resources() {
    return resources;
  }

  /** Present in cluster mode. */
  public Optional<Container> container() {
    return container;
  }

  /** How main ended, or success while it runs. A context that was never stopped reports this. */
  public Outcome outcome() {
    return ending.getNow(Outcome.SUCCESS);
  }

  /** Completes when main has ended. Dependent actions run before the launcher goes on. */
  public CompletableFuture<Outcome> ending() {
    return ending;
  }

  /** Remembers the latest driver on a cluster, in case the program ends without stopping it. */
  public void started(Driver driver) {
    latest = driver;
  }

  /** Stops the latest driver, if it still runs, so that its listeners hear the end. */
  public void stopDriver() {
    Driver driver = latest;
    if (driver != null) {
      driver.stop();
    }
  }
}
