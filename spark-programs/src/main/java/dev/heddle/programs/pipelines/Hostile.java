package dev.heddle.programs.pipelines;

import dev.heddle.programs.pipelines.Payloads.Outbox;
import dev.heddle.programs.pipelines.Payloads.Peer;
import dev.heddle.programs.pipelines.Payloads.Ranked;
import dev.heddle.programs.pipelines.Payloads.Restored;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import scala.Tuple2;

/**
 * A type of value that shows how it was copied. The first copy may differ from the original, but a
 * second is like the first, so a spill after a shuffle changes nothing.
 */
enum Hostile implements ValueType {
  SIZED_BITS,
  SIZED_BUILDER,
  SIZED_TABLES,
  CYCLIC_MAPS,
  TRANSIENT_ORDER,
  SHARED_REFERENCES,
  RESTORED_FIELDS,
  /** Writing it empties it, so no two records may share one, and no closure may hold one. */
  DRAINING;

  /** Equals the parcels of its number, and prints all that a program can see of its payload. */
  static final class Parcel implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Hostile type;
    private final int number;
    private final Object payload;

    Parcel(Hostile type, int number) {
      this.type = type;
      this.number = number;
      this.payload = type.payload(number);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Parcel parcel && parcel.number == number;
    }

    @Override
    public int hashCode() {
      return number;
    }

    @Override
    public String toString() {
      return number + " " + payload + " " + type.unprinted(payload);
    }
  }

  @Override
  public Object of(long number) {
    return new Parcel(this, (int) number);
  }

  @Override
  public long number(Object value) {
    return ((Parcel) value).number;
  }

  private Object payload(int number) {
    return switch (this) {
      case SIZED_BITS -> {
        BitSet bits = new BitSet(1 << 10);
        bits.set(number % 200);
        yield bits;
      }
      case SIZED_BUILDER -> new StringBuilder(100).append(number);
      case SIZED_TABLES -> tables(number);
      case CYCLIC_MAPS -> Peer.clique(number);
      case TRANSIENT_ORDER ->
          new TreeSet<>(List.of(new Ranked("a", 3), new Ranked("b", 1), new Ranked("c", 2)));
      case SHARED_REFERENCES -> {
        List<Integer> shared = new ArrayList<>(List.of(number));
        yield new ArrayList<>(List.of(shared, new Tuple2<>(shared, new ArrayList<>(shared))));
      }
      case RESTORED_FIELDS -> new Restored(number);
      case DRAINING -> new Tuple2<>(new Outbox(number), Pattern.compile("a+"));
    };
  }

  /** The order in which these collections iterate depends on their capacity or their history. */
  private static Object tables(int number) {
    Set<Integer> roomy = new HashSet<>(256);
    Map<Integer, Integer> crowded = new HashMap<>(2, 3f);
    Map<Integer, Integer> sparse = new HashMap<>(256, 0.3f);
    PriorityQueue<Integer> heap = new PriorityQueue<>();
    for (int index = 0; index <= number % 14; index++) {
      int element = (number + index * 37) % 251;
      roomy.add(element);
      crowded.put(element, index);
      sparse.put(element, index);
      heap.add(element);
    }
    heap.remove();
    return new ArrayList<>(List.of(roomy, crowded, sparse, heap));
  }

  private Object unprinted(Object payload) {
    return switch (this) {
      case SIZED_BITS -> ((BitSet) payload).size();
      case SIZED_BUILDER -> ((StringBuilder) payload).capacity();
      case SHARED_REFERENCES -> {
        Object first = ((List<?>) payload).get(0);
        Tuple2<?, ?> pair = (Tuple2<?, ?>) ((List<?>) payload).get(1);
        yield List.of(first == pair._1(), first == pair._2());
      }
      case SIZED_TABLES, CYCLIC_MAPS, TRANSIENT_ORDER, RESTORED_FIELDS, DRAINING -> "";
    };
  }
}
