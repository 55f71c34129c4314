package dev.heddle.api.context;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.loading.ApplicationFiles;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.Driver;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.types.language.Unchecked;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files and jars that a running program adds. Thread-safe. */
public final class AddedFiles {
  private final Settings settings;
  private final Driver driver;
  private final ClassLoader loader;
  private final Map<String, Resource> added = new LinkedHashMap<>();
  private final List<Resource> initial;

  AddedFiles(Settings settings, Driver driver, ClassLoader loader, List<Resource> initial) {
    this.initial = initial;
    this.settings = settings;
    this.driver = driver;
    this.loader = loader;
  }

  /** Where each resource of a kind came from, whether with the application or later. */
  public synchronized List<String> list(Resource.Kind kind) {
    return Stream.concat(initial.stream(), added.values().stream())
        .filter(resource -> resource.kind() == kind)
        .map(AddedFiles::describe)
        .distinct()
        .toList();
  }

  private static String describe(Resource resource) {
    URI location = resource.location();
    boolean renamed =
        resource.kind() != Resource.Kind.JAR && !resource.name().equals(resource.sourceName());
    return (resource.isOnThisMachine()
            ? location.getScheme() + ":" + location.getRawPath()
            : location)
        + (renamed ? "#" + resource.name() : "");
  }

  public void addFile(String path, boolean recursive) {
    add(Resource.Kind.FILE, path, recursive);
  }

  /** The driver unpacks it, and executors fetch what was in it. */
  public void addArchive(String path) {
    add(Resource.Kind.ARCHIVE, path, false);
  }

  private synchronized void add(Resource.Kind kind, String path, boolean recursive) {
    try {
      for (Resource file : Resources.addedLater(kind, path, settings)) {
        Path local = DriverFiles.localCopy(file, settings);
        if (Files.isDirectory(local) && !recursive) {
          throw Arguments.failure(
              "Added file " + path + " is a directory and recursive is not turned on.");
        }
        if (isNew(file)) {
          DriverFiles.place(List.of(file), settings);
          driver.addFile(
              kind == Resource.Kind.FILE ? local : ApplicationFiles.root().resolve(file.name()),
              file.name());
        }
      }
    } catch (InvalidSettingException e) {
      throw Unchecked.rethrow(new FileNotFoundException(e.getMessage()));
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** A jar that is missing draws a warning. */
  public synchronized void addJar(String path) {
    try {
      for (Resource jar : Resources.addedLater(Resource.Kind.JAR, path, settings)) {
        if (isNew(jar)) {
          Path local = DriverFiles.localCopy(jar, settings);
          if (loader instanceof ApplicationClassLoader application) {
            application.addJar(local);
          }
          driver.addJar(local);
        }
      }
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private boolean isNew(Resource resource) {
    Resource earlier = added.putIfAbsent(resource.name(), resource);
    if (earlier != null && !earlier.equals(resource)) {
      throw new IllegalArgumentException(
          "File "
              + resource.name()
              + " was already registered with a different path: "
              + earlier.location());
    }
    return earlier == null;
  }
}
