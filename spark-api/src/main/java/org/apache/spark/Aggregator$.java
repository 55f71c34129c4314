package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Tuple3;

/** Makes and takes apart an {@link Aggregator}. */
public final class Aggregator$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final Aggregator$ MODULE$ = new Aggregator$();

  private Aggregator$() {}

  public <K, V, C> Aggregator<K, V, C> apply(
      Function1<V, C> create, scala.Function2<C, V, C> add, scala.Function2<C, C, C> merge) {
    return Aggregator.apply(create, add, merge);
  }

  public <K, V, C>
      Option<Tuple3<Function1<V, C>, scala.Function2<C, V, C>, scala.Function2<C, C, C>>> unapply(
          @Nullable Aggregator<K, V, C> given) {
    return Aggregator.unapply(given);
  }

  @Override
  public String toString() {
    return "Aggregator";
  }

  private Object readResolve() {
    return MODULE$;
  }
}
