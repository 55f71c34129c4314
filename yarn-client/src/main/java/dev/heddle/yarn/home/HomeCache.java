package dev.heddle.yarn.home;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.SparkHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is kept of a Spark home in the user's cache: the verdict on it, and its class-data-sharing
 * archives. Both are made anew when the home, Heddle or the JDK changes.
 */
public final class HomeCache {
  private final Arrangement arrangement;
  private final Path heddleJars;

  /** The archives' directory. Rebuilding Heddle in place changes only the end of its name. */
  private final Path directory;

  private HomeCache(Arrangement arrangement, Path heddleJars, Path root) {
    this.arrangement = arrangement;
    this.heddleJars = heddleJars;
    List<Path> place = arrangement.home().orElseThrow().jarPaths();
    place.add(Path.of(System.getProperty("java.home"), "lib", "modules"));
    List<Path> build = new ArrayList<>();
    for (String jar : arrangement.ownJars()) {
      build.add(heddleJars.resolve(jar));
    }
    this.directory =
        root.resolve(
            UserCache.digest(UserCache.stamps(place) + heddleJars)
                + "-"
                + UserCache.digest(UserCache.stamps(build)));
  }

  /** None if the user has no cache. */
  public static Optional<HomeCache> of(SparkHome home, Map<String, String> environment) {
    Optional<Path> root = UserCache.directory("homes", environment);
    Arrangement arrangement =
        new Arrangement(home.scala(), Arrangement.Borrowing.LIBRARIES, Optional.of(home));
    return root.isEmpty()
        ? Optional.empty()
        : Optional.of(new HomeCache(arrangement, RuntimeLayout.directory(), root.get()));
  }

  Path verdict() {
    return Path.of(directory + ".verdict");
  }

  /**
   * The directory of the archives, once they exist. The first call has them made in the background.
   *
   * @param script share-classes, or empty if none are to be made
   * @param caller the process that goes on to run the application
   */
  public Optional<Path> classArchives(String script, String caller) throws IOException {
    // Without Hadoop, the home's jars are followed by entries that differ from run to run.
    if (!Files.exists(directory) && !script.isEmpty() && !arrangement.usesMainJar()) {
      new ProcessBuilder(
              script,
              "--libraries",
              caller,
              directory.toString(),
              arrangement.home().orElseThrow().jars().resolveSibling("").toString(),
              RuntimeLayout.prefix(arrangement.scala()),
              arrangement.classPath(heddleJars, "", List.of()),
              arrangement.containerClassPath("", List.of()))
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start()
          .onExit()
          .join();
    }
    return Files.exists(directory) ? Optional.of(directory) : Optional.empty();
  }
}
