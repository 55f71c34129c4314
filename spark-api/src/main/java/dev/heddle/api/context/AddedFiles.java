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
import java.util.Optional;
import java.util.stream.Stream;

/** The files and jars that a running program adds. Thread-safe. */
public final class AddedFiles {
  private final HadoopAccess hadoop;
  private final Driver driver;
  private final ClassLoader loader;
  private final Map<String, Resource> added = new LinkedHashMap<>();
  private final List<Resource> initial;
  private final SessionJars sessionJars;

  AddedFiles(HadoopAccess hadoop, Driver driver, ClassLoader loader, List<Resource> initial) {
    this.initial = initial;
    this.hadoop = hadoop;
    this.driver = driver;
    this.loader = loader;
    this.sessionJars = new SessionJars(loader);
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

  /** The driver unpacks the archive, and executors fetch its contents. */
  public void addArchive(String path) {
    add(Resource.Kind.ARCHIVE, path, false);
  }

  private synchronized void add(Resource.Kind kind, String path, boolean recursive) {
    Settings settings = hadoop.currentSettings();
    try {
      for (Resource file : Resources.addedLater(kind, path, settings)) {
        Path local = DriverFiles.localCopy(file, settings);
        if (Files.isDirectory(local) && !recursive) {
          throw Arguments.failure(
              "Added file " + path + " is a directory and recursive is not turned on.");
        }
        if (isNew(file)) {
          added.put(file.name(), file);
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
    Settings settings = hadoop.currentSettings();
    try {
      Optional<SessionJars.Session> session = ApplicationInternals.session();
      for (Resource jar : Resources.addedLater(Resource.Kind.JAR, path, settings)) {
        if (session.isPresent()) {
          Path local = DriverFiles.localCopy(jar, settings);
          if (sessionJars.admit(local, session.get().id())) {
            added.put(jar.location().toString(), jar);
            load(SessionJars.keep(local));
          }
        } else if (isNew(jar)) {
          Path local = DriverFiles.localCopy(jar, settings);
          sessionJars.admit(local, SessionJars.CONTEXT);
          added.put(jar.name(), jar);
          load(local);
        }
      }
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Called before each job, since a session gives no notice of the single classes that it adds. */
  void addSessionsClasses() {
    Path classes = ApplicationInternals.session().map(SessionJars.Session::classes).orElse(null);
    if (classes != null && Files.isDirectory(classes)) {
      synchronized (this) {
        try {
          Optional<Path> jar = sessionJars.packNewClasses(classes);
          if (jar.isPresent()) {
            load(jar.get());
          }
        } catch (IOException e) {
          throw Unchecked.rethrow(e);
        }
      }
    }
  }

  private void load(Path jar) throws IOException {
    if (loader instanceof ApplicationClassLoader application) {
      application.addJar(jar);
    }
    driver.addJar(jar);
  }

  /** Sessions may each add a copy of one file, but all of them see the first. */
  private boolean isNew(Resource resource) throws IOException {
    Resource earlier = added.get(resource.name());
    if (earlier == null || earlier.equals(resource)) {
      return earlier == null;
    }
    boolean inSession = ApplicationInternals.session().isPresent();
    if (inSession && earlier.kind() == resource.kind() && haveSameBytes(earlier, resource)) {
      return false;
    }
    throw new IllegalArgumentException(
        "File %s was already registered with a different path: %s%s"
            .formatted(
                resource.name(),
                earlier.location(),
                inSession ? ". On Heddle all sessions share their files, so rename one." : ""));
  }

  private boolean haveSameBytes(Resource one, Resource other) throws IOException {
    Settings settings = hadoop.currentSettings();
    Path first = DriverFiles.localCopy(one, settings);
    Path second = DriverFiles.localCopy(other, settings);
    return Files.isRegularFile(first)
        && Files.isRegularFile(second)
        && Files.mismatch(first, second) < 0;
  }
}
