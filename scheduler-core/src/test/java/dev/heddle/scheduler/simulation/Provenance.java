package dev.heddle.scheduler.simulation;

import java.util.Set;
import java.util.TreeSet;

/** Stands for data: every version of a map output that it was computed from, however indirectly. */
final class Provenance {
  private record Version(int shuffle, int partition, long checksum) implements Comparable<Version> {
    @Override
    public int compareTo(Version other) {
      int order = Long.compare(place(), other.place());
      return order != 0 ? order : Long.compare(checksum, other.checksum);
    }

    long place() {
      return (long) shuffle << 32 | partition;
    }
  }

  private final Set<Version> versions = new TreeSet<>();

  void include(Provenance other) {
    versions.addAll(other.versions);
  }

  /** Includes only the versions of these shuffles. */
  void include(Provenance other, Set<Integer> shuffles) {
    other.versions.stream().filter(v -> shuffles.contains(v.shuffle())).forEach(versions::add);
  }

  /** Makes this the output of a map task, and returns its checksum. */
  long write(int shuffle, int partition, long noise) {
    long checksum = noise;
    for (Version version : versions) {
      checksum = checksum * 1_000_003 + version.checksum() + version.place();
    }
    versions.add(new Version(shuffle, partition, checksum));
    return checksum;
  }

  boolean mixesVersions() {
    return versions.stream().mapToLong(Version::place).distinct().count() < versions.size();
  }
}
