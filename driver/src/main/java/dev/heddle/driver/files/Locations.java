package dev.heddle.driver.files;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Turns a path, URL or glob into what it names. A plain local path does not load Hadoop. */
public final class Locations {
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:/");
  private static final Pattern GLOB = Pattern.compile("[*?\\[{]");

  private Locations() {}

  /**
   * Absolute locations in the order of their names; none if nothing matches.
   *
   * @param packages jars in which to look for a connector too
   */
  static List<URI> expand(String text, List<java.nio.file.Path> packages, Settings settings)
      throws IOException {
    URI location = parse(text);
    if (location.getScheme().equals("local") || location.getScheme().startsWith("http")) {
      return List.of(location);
    }
    if (location.getScheme().equals("file")) {
      if (new File(location.getPath()).exists()) {
        return List.of(ofFile(location.getPath()));
      }
      if (!GLOB.matcher(location.getPath()).find()) {
        return List.of();
      }
    }
    return Globs.expand(location, packages, settings);
  }

  /**
   * The files on this machine that an entry of {@code --jars} names, found without Hadoop. Only its
   * last part may be a glob.
   */
  public static List<java.nio.file.Path> onThisMachine(String entry) {
    int hash = new File(entry).exists() ? -1 : entry.lastIndexOf('#');
    URI location = parse(hash < 0 ? entry : entry.substring(0, hash));
    if (!List.of("file", "local").contains(location.getScheme())) {
      return List.of();
    }
    File file = new File(location.getPath());
    if (file.exists()) {
      return List.of(file.toPath());
    }
    List<java.nio.file.Path> matches = new ArrayList<>();
    try (var found = Files.newDirectoryStream(file.toPath().resolveSibling(""), file.getName())) {
      found.forEach(matches::add);
    } catch (IOException | IllegalArgumentException noSuchDirectoryOrPattern) {
      return List.of();
    }
    matches.sort(null);
    return matches;
  }

  /** Whether a text is the path of one file on this machine, which need not exist. */
  static boolean isPlainFile(String text) {
    URI location = parse(text);
    return location.getScheme().equals("file") && !GLOB.matcher(location.getPath()).find();
  }

  private static URI parse(String text) {
    if (!SCHEME.matcher(text).lookingAt()) {
      return ofFile(text);
    }
    // Users' URLs often hold globs and spaces, which a URI accepts only if they are escaped.
    StringBuilder quoted = new StringBuilder();
    int path = text.indexOf('/', text.indexOf(":/") + (text.contains("://") ? 3 : 0));
    String unsafe = text.startsWith("http") ? " " : " ?[]{}^\\";
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      quoted.append(i > path && unsafe.indexOf(next) >= 0 ? "%" + Integer.toHexString(next) : next);
    }
    try {
      return new URI(quoted.toString());
    } catch (URISyntaxException e) {
      throw new InvalidSettingException("Not a path or URL: " + e.getMessage());
    }
  }

  private static URI ofFile(String path) {
    try {
      return new URI("file", null, new File(path).getAbsolutePath(), null).normalize();
    } catch (URISyntaxException e) {
      throw new InvalidSettingException("Not a path: " + e.getMessage());
    }
  }

  /** A class of its own, so that Hadoop is loaded only when it is needed. */
  private static final class Globs {
    static List<URI> expand(URI pattern, List<java.nio.file.Path> packages, Settings settings)
        throws IOException {
      Path path = new Path(pattern);
      FileStatus[] matches = Connectors.open(pattern, packages, settings).globStatus(path);
      List<URI> locations = new ArrayList<>();
      for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
        URI found = match.getPath().toUri();
        locations.add(found.getScheme().equals("file") ? ofFile(found.getPath()) : found);
      }
      locations.sort(null);
      return locations;
    }
  }
}
