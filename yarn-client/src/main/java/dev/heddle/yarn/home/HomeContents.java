package dev.heddle.yarn.home;

import dev.heddle.bootstrap.settings.SparkHome;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what a home's jars hold. They are opened only when it is first asked. */
final class HomeContents implements Closeable {
  private final SparkHome home;
  private @Nullable URLClassLoader jars;

  HomeContents(SparkHome home) {
    this.home = home;
  }

  boolean hasClass(String internalName) throws IOException {
    return hasFile(internalName + ".class");
  }

  boolean hasFile(String path) throws IOException {
    if (jars == null) {
      List<URL> urls = new ArrayList<>();
      for (String name : home.jarNames()) {
        urls.add(home.jars().resolve(name).toUri().toURL());
      }
      jars = new URLClassLoader(urls.toArray(new URL[0]), null);
    }
    return jars.findResource(path) != null;
  }

  /** Whether the home has the very jar, by name and so by version, that a class file lies in. */
  boolean hasJarOf(URL classFile) {
    String path = classFile.getPath();
    int end = path.lastIndexOf("!/");
    return Files.exists(home.jars().resolve(path.substring(path.lastIndexOf('/', end) + 1, end)));
  }

  @Override
  public void close() throws IOException {
    if (jars != null) {
      jars.close();
    }
  }
}
