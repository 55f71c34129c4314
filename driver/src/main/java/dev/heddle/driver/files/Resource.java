package dev.heddle.driver.files;

import java.net.URI;

/**
 * A jar, file or archive that the application brings.
 *
 * @param name what it is called in a container's working directory
 */
public record Resource(Kind kind, URI location, String name) {
  /** Whether a resource goes on the class path, is placed as it is, or is unpacked. */
  public enum Kind {
    JAR,
    FILE,
    ARCHIVE
  }

  /** A {@code local:} location is a path that every node has, so it is never copied. */
  public boolean isOnEveryNode() {
    return "local".equals(location.getScheme());
  }

  public boolean isOnThisMachine() {
    return isOnEveryNode() || "file".equals(location.getScheme());
  }

  public boolean isOnTheWeb() {
    return "http".equals(location.getScheme()) || "https".equals(location.getScheme());
  }

  public String sourceName() {
    String path = location.getPath();
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
