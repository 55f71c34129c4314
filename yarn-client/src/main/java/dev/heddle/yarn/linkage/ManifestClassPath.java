package dev.heddle.yarn.linkage;

import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** Follows the {@code Class-Path} of jars' manifests, as a class loader does. */
public final class ManifestClassPath {
  private ManifestClassPath() {}

  /** The entries that the jars' manifests add, directly or not. They need not exist. */
  public static List<Path> of(List<Path> jars) {
    List<Path> all = new ArrayList<>(jars);
    for (int index = 0; index < all.size(); index++) {
      try (ProgramJar jar = new ProgramJar(all.get(index))) {
        URL base = all.get(index).toRealPath().toUri().toURL();
        for (var entries = new StringTokenizer(jar.classPath()); entries.hasMoreTokens(); ) {
          String file = new URL(base, entries.nextToken()).getPath().replace("+", "%2B");
          Path entry = Path.of(URLDecoder.decode(file, StandardCharsets.UTF_8));
          if (!all.contains(entry)) {
            all.add(entry);
          }
        }
      } catch (IOException | IllegalArgumentException notAJar) {
        continue;
      }
    }
    return all.subList(jars.size(), all.size());
  }
}
