package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.iterator.Concatenation;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The rows of the pairs that stream past a join's table. */
final class JoinProbe<K, L, R> implements Iterator<Tuple2<K, Tuple2<L, R>>> {
  private final CombiningTable<K, Object, Object> table;
  private final Iterator<Tuple2<K, Object>> stream;
  private final JoinRows<K, L, R> rows;
  private final BitSet matched = new BitSet();
  private final @Nullable PairBatch<K, Object> batch;
  private int position;
  private @Nullable Tuple2<K, Tuple2<L, R>> upcoming;

  /** The further rows of a key that has several values in the table. */
  private @Nullable Iterator<Tuple2<K, Tuple2<L, R>>> further;

  /** Reads ahead in the stream only if it is {@code stored}, so that no program can tell. */
  JoinProbe(
      CombiningTable<K, Object, Object> table,
      Iterator<Tuple2<K, Object>> stream,
      boolean stored,
      JoinRows<K, L, R> rows) {
    this.table = table;
    this.stream = stream;
    this.batch = stored && table.size() >= PairBatch.WORTHWHILE_KEYS ? new PairBatch<>() : null;
    this.rows = rows;
  }

  @Override
  public boolean hasNext() {
    while (upcoming == null) {
      if (further != null) {
        upcoming = further.hasNext() ? further.next() : null;
        further = upcoming == null ? null : further;
      } else if (!probeNext()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Tuple2<K, Tuple2<L, R>> next() {
    if (upcoming == null && !hasNext()) {
      throw new NoSuchElementException();
    }
    Tuple2<K, Tuple2<L, R>> row = Objects.requireNonNull(upcoming);
    upcoming = null;
    return row;
  }

  private boolean probeNext() {
    if (batch != null) {
      if (position == batch.size && !refill(batch)) {
        return false;
      }
      probe(batch.key(position), batch.hashes[position], batch.value(position++));
    } else if (stream.hasNext()) {
      Tuple2<K, Object> pair = stream.next();
      probe(pair._1(), KeyIndex.hash(pair._1()), pair._2());
    } else {
      return false;
    }
    return true;
  }

  private boolean refill(PairBatch<K, Object> pairs) {
    position = 0;
    pairs.size = 0;
    for (boolean room = true; room && stream.hasNext(); ) {
      Tuple2<K, Object> pair = stream.next();
      room = pairs.add(pair._1(), pair._2());
    }
    table.prefetch(pairs);
    return pairs.size > 0;
  }

  private void probe(K key, int hash, Object streamed) {
    int number = table.find(key, hash);
    if (number < 0) {
      upcoming = rows.keepsUnmatchedStreamed() ? rows.unmatchedStreamed(key, streamed) : null;
      return;
    }
    if (rows.keepsUnmatchedBuilt()) {
      matched.set(number);
    }
    Object held = table.combiner(number);
    if (held instanceof Group<?>) {
      further = rows.ofStreamed(key, OneOrGroup.asGroup(held).iterator(), streamed);
    } else {
      upcoming = rows.matched(key, held, streamed);
    }
  }

  /** For after the stream's end: the rows of the keys that it never met. Releases the table. */
  Iterator<Tuple2<K, Tuple2<L, R>>> leftOver() {
    table.release();
    return new Concatenation<>(
        rows.keepsUnmatchedBuilt() ? table.size() : 0,
        number ->
            matched.get(number)
                ? Collections.emptyIterator()
                : rows.ofUnmatchedBuilt(
                    table.key(number), OneOrGroup.asGroup(table.combiner(number))));
  }
}
