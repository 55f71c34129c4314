package dev.heddle.api.context;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.Driver;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.types.language.Unchecked;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files and jars that a running program adds. Thread-safe. */
public final class AddedFiles {
  private final Settings settings;
  private final Driver driver;
  private final ClassLoader loader;
  private final Map<String, Resource> added = new HashMap<>();

  AddedFiles(Settings settings, Driver driver, ClassLoader loader) {
    this.settings = settings;
    this.driver = driver;
    this.loader = loader;
  }

  public synchronized void addFile(String path, boolean recursive) {
    try {
      for (Resource file : Resources.addedLater(Resource.Kind.FILE, path, settings)) {
        Path local = DriverFiles.localCopy(file, settings);
        if (Files.isDirectory(local) && !recursive) {
          throw Arguments.failure(
              "Added file " + path + " is a directory and recursive is not turned on.");
        }
        if (isNew(file)) {
          DriverFiles.place(List.of(file), settings);
          driver.addFile(local, file.name());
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
