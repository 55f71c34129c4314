package dev.heddle.yarn.home;

import dev.heddle.bootstrap.settings.SparkHome;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what a home's jars hold. They are opened only when it is first asked. */
final class HomeContents implements Closeable {
  private final SparkHome home;
  private final List<String> names;
  private @Nullable URLClassLoader jars;

  HomeContents(SparkHome home) {
    this.home = home;
    this.names = home.jarNames();
  }

  boolean hasClass(String internalName) throws IOException {
    return hasFile(internalName + ".class");
  }

  boolean hasFile(String path) throws IOException {
    if (jars == null) {
      List<URL> urls = new ArrayList<>();
      for (String name : names) {
        urls.add(home.jars().resolve(name).toUri().toURL());
      }
      jars = new URLClassLoader(urls.toArray(new URL[0]), null);
    }
    return jars.findResource(path) != null;
  }

  /** Whether the home has, in another version only, the jar that a class file lies in. */
  boolean hasOtherVersionOf(URL classFile) {
    String path = classFile.getPath();
    int end = path.lastIndexOf("!/");
    String own = path.substring(path.lastIndexOf('/', end) + 1, end);
    for (String name : names) {
      if (artifactOf(name).equals(artifactOf(own))) {
        return !names.contains(own);
      }
    }
    return false;
  }

  private static String artifactOf(String jar) {
    int end = jar.indexOf('-');
    while (end >= 0 && !Character.isDigit(jar.charAt(end + 1))) {
      end = jar.indexOf('-', end + 1);
    }
    return end < 0 ? jar : jar.substring(0, end);
  }

  @Override
  public void close() throws IOException {
    if (jars != null) {
      jars.close();
    }
  }
}
