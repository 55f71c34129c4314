package dev.heddle.dataflow.aggregate.join;

import dev.heddle.types.language.Unchecked;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The rows of one key: each value on the left in turn, with each on the right. */
final class JoinRows<L, R> implements Iterator<Tuple2<L, R>> {
  /** Stands for the value of a side that lacks the key. */
  private static final Object MISSING = new Object();

  private static final List<Object> ONE_MISSING = List.of(MISSING);

  private final JoinKind kind;
  private final JoinKind.Optionals optionals;
  private final Iterator<Object> lefts;
  private final Collection<Object> rights;
  private Iterator<Object> remainingRights = Collections.emptyIterator();
  private @Nullable Object left;

  JoinRows(
      JoinKind kind,
      JoinKind.Optionals optionals,
      Iterator<Object> lefts,
      Collection<Object> rights) {
    this.optionals = optionals;
    this.kind = kind;
    this.lefts = !lefts.hasNext() && kind.keepsRight ? ONE_MISSING.iterator() : lefts;
    this.rights = rights.isEmpty() && kind.keepsLeft ? ONE_MISSING : rights;
  }

  @Override
  public boolean hasNext() {
    return remainingRights.hasNext() || (lefts.hasNext() && !rights.isEmpty());
  }

  @Override
  public Tuple2<L, R> next() {
    if (!remainingRights.hasNext()) {
      left = lefts.next();
      remainingRights = rights.iterator();
    }
    return Unchecked.cast(
        new Tuple2<>(shown(left, kind.keepsRight), shown(remainingRights.next(), kind.keepsLeft)));
  }

  private @Nullable Object shown(@Nullable Object value, boolean optional) {
    if (!optional) {
      return value;
    }
    return value == MISSING ? optionals.absent() : optionals.present(value);
  }
}
