package dev.heddle.yarn.linkage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The files on a class path. Its jars are opened only when a search comes to them. */
public final class ClassFiles implements Closeable {
  /** Only finds files, and loads nothing. */
  private final URLClassLoader loader;

  public ClassFiles(List<Path> classPath) throws IOException {
    URL[] urls = new URL[classPath.size()];
    for (int index = 0; index < urls.length; index++) {
      urls[index] = classPath.get(index).toUri().toURL();
    }
    this.loader = new URLClassLoader(urls, null);
  }

  public boolean hasClass(String internalName) {
    return loader.findResource(internalName.concat(".class")) != null;
  }

  /** Empty if the class is absent, or lies in a directory. */
  public String jarNameOf(String internalName) {
    URL file = loader.findResource(internalName.concat(".class"));
    return file == null ? "" : jarNameOf(file);
  }

  /** Empty for a file that lies in no jar. */
  public static String jarNameOf(URL file) {
    String path = file.getPath();
    int end = path.lastIndexOf("!/");
    return end < 0 ? "" : path.substring(path.lastIndexOf('/', end) + 1, end);
  }

  public Optional<byte[]> bytes(String internalName) throws IOException {
    try (InputStream in = loader.getResourceAsStream(internalName.concat(".class"))) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    }
  }

  /** The internal names of the classes that are offered to a {@code ServiceLoader}. */
  public List<String> providersOf(String service) throws IOException {
    List<String> providers = new ArrayList<>();
    for (URL file : Collections.list(loader.findResources(ProgramJar.serviceFile(service)))) {
      providers.addAll(ProgramJar.providersIn(file.openStream()));
    }
    return providers;
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
