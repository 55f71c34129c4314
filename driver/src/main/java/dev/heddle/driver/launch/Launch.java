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

  /** A program that is started without spark-submit keeps this empty one. */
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

  /** As submitted. The program may give its context others. */
  public Settings settings() {
    return settings;
  }

  /** As submitted. The program may add to them, but keeps these. */
  public List<Resource> resources() {
    return resources;
  }

  /** Present in cluster mode. */
  public Optional<Container> container() {
    return container;
  }

  /** Success until main has ended otherwise. It decides for a context that was never stopped. */
  public Outcome outcome() {
    return ending.getNow(Outcome.SUCCESS);
  }

  /** Done when main has ended. What depends on it runs before the launcher goes on. */
  public CompletableFuture<Outcome> ending() {
    return ending;
  }

  /** Remembers the latest driver on a cluster, which a program may end without having stopped. */
  public void started(Driver driver) {
    latest = driver;
  }

  /** Lets that driver's listeners hear the end, unless they have already. */
  public void stopDriver() {
    Driver driver = latest;
    if (driver != null) {
      driver.stop();
    }
  }
}
