package dev.heddle.programs.pipelines;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The classes of which {@link Hostile} values are made. */
final class Payloads {
  private Payloads() {}

  private static class Grouped implements Serializable {
    private static final long serialVersionUID = 1L;

    String group;
  }

  private static class Linked extends Grouped {
    private static final long serialVersionUID = 1L;

    final TreeMap<Peer, Integer> peers = new TreeMap<>();
  }

  /**
   * Is a key in its peers' sorted maps. Read class by class, from either end, it joins them before
   * it can be compared. Kryo compares keys as it reads, but takes all fields in the order of their
   * names.
   */
  static final class Peer extends Linked implements Comparable<Peer> {
    private static final long serialVersionUID = 1L;

    private final String name;

    private Peer(String name) {
      this.group = "clique";
      this.name = name;
    }

    static Peer clique(int weight) {
      List<Peer> all = Stream.of("a", "b", "c", "d").map(Peer::new).toList();
      for (Peer peer : all) {
        all.stream().filter(other -> other != peer).forEach(other -> peer.peers.put(other, weight));
      }
      return all.get(0);
    }

    @Override
    public int compareTo(Peer other) {
      return group.concat(name).compareTo(other.group.concat(other.name));
    }

    @Override
    public String toString() {
      return peers.keySet().stream()
          .map(peer -> peer.name + peer.peers.size() + "=" + peer.peers.get(this))
          .toList()
          .toString();
    }
  }

  /** Is ordered by a field that no copy keeps. */
  static final class Ranked implements Comparable<Ranked>, Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final transient int rank;

    Ranked(String name, int rank) {
      this.name = name;
      this.rank = rank;
    }

    @Override
    public int compareTo(Ranked other) {
      return Integer.compare(rank, other.rank);
    }

    @Override
    public String toString() {
      return name + rank;
    }
  }

  /** Shows who made it: Kryo runs the plain constructor, and the JDK runs {@code readObject}. */
  static final class Restored implements Serializable {
    private static final long serialVersionUID = 1L;

    private transient String origin;

    Restored() {
      origin = "constructed";
    }

    Restored(int number) {
      origin = "original " + number;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      origin = "read";
    }

    @Override
    public String toString() {
      return origin;
    }
  }

  /** Hands its letters over to the first stream that it is written to. */
  static final class Outbox implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<Integer> letters = new ArrayList<>();

    Outbox(int letter) {
      letters.add(letter);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      letters.clear();
    }

    @Override
    public String toString() {
      return letters.toString();
    }
  }
}
