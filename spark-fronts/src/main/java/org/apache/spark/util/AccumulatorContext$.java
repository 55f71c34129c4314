package org.apache.spark.util;

import dev.heddle.dataflow.shared.Accumulators;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import scala.Option;

/** Finds the driver's accumulators by id. */
public final class AccumulatorContext$ {
  public static final AccumulatorContext$ MODULE$ = new AccumulatorContext$();

  private AccumulatorContext$() {}

  public String SQL_ACCUM_IDENTIFIER() {
    return "sql";
  }

  /** Spark interns values here, to shrink its store of every task's. Heddle need not. */
  public Option<Object> internOption(Option<Object> value) {
    return value;
  }

  public Option<AccumulatorV2<?, ?>> get(long id) {
    return Option.apply(accumulators().map(all -> (AccumulatorV2<?, ?>) all.find(id)).orElse(null));
  }

  public void remove(long id) {
    accumulators().ifPresent(all -> all.forget(id));
  }

  private static Optional<Accumulators> accumulators() {
    Option<SparkContext> active = SparkContext$.MODULE$.getActive();
    return active.isEmpty()
        ? Optional.empty()
        : Optional.of(active.get().application().driver().accumulators());
  }
}
