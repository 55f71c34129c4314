package dev.heddle.bootstrap.loading;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Enumeration;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Which of the engine's libraries an application has in its own class path. The first answer to a
 * question stands, so that a jar that is added later cannot split a library in use. Thread-safe.
 */
final class BroughtLibraries {
  private final URLClassLoader application;
  private final Map<Library, Boolean> answers = new EnumMap<>(Library.class);
  private final Set<Library> listed = EnumSet.noneOf(Library.class);
  private int listedJars;
  private @Nullable Boolean any;

  BroughtLibraries(URLClassLoader application) {
    this.application = application;
  }

  synchronized boolean contains(Library library) {
    Boolean answer = answers.get(library);
    if (answer == null) {
      answer = isPresent(library);
      answers.put(library, answer);
    }
    return answer;
  }

  synchronized boolean containsAny() {
    if (any == null) {
      any = EnumSet.allOf(Library.class).stream().anyMatch(this::isPresent);
    }
    return any;
  }

  private boolean isPresent(Library library) {
    for (String directory : library.cores) {
      if (application.findResource(directory) != null) {
        return true;
      }
    }
    // A jar need not have entries for its directories.
    URL[] jars = application.getURLs();
    while (listedJars < jars.length) {
      list(new File(URI.create(jars[listedJars++].toString())));
    }
    return listed.contains(library);
  }

  private void list(File file) {
    try (ZipFile jar = new ZipFile(file)) {
      String lastDirectory = "";
      for (Enumeration<? extends ZipEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
        String path = entries.nextElement().getName();
        int length = path.lastIndexOf('/') + 1;
        if (length != lastDirectory.length() || !path.startsWith(lastDirectory)) {
          lastDirectory = path.substring(0, length);
          Library library = Library.of(path);
          if (library != null && library.isCore(path)) {
            listed.add(library);
          }
        }
      }
    } catch (IOException notAJar) {
      // A class path may name directories, and files that do not exist.
    }
  }
}
