package dev.heddle.master.yarn;

import java.net.URI;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;

/**
 * Something that every container finds in its working directory under {@code name}.
 *
 * @param timestamp the source's modification time, which the NodeManager checks
 */
public record ContainerFile(String name, Kind kind, URI source, long size, long timestamp) {
  /** How the file gets there. */
  public enum Kind {
    FILE,
    ARCHIVE,
    /** An archive that NodeManagers keep for the user's later applications. */
    CACHED_ARCHIVE,
    /** Already on every node, so only linked. */
    ON_NODE
  }

  LocalResource localResource() {
    return LocalResource.newInstance(
        URL.fromURI(source),
        kind == Kind.FILE ? LocalResourceType.FILE : LocalResourceType.ARCHIVE,
        kind == Kind.CACHED_ARCHIVE
            ? LocalResourceVisibility.PRIVATE
            : LocalResourceVisibility.APPLICATION,
        size,
        timestamp);
  }
}
