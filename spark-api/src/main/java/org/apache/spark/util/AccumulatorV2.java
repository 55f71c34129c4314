package org.apache.spark.util;

import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import dev.heddle.types.task.Accumulator;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.AccumulableInfo;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Some;

/** A variable that tasks add to, each in an empty copy of its own, and the driver reads. */
public abstract class AccumulatorV2<IN, OUT> extends AccumulatorInternals
    implements Accumulator, ScalaSerializable {
  private static final long serialVersionUID = 1L;
  private static final long UNREGISTERED = -1;

  private long id = UNREGISTERED;
  private @Nullable String name;
  private boolean isTaskCopy;
  private boolean countFailedValues;

  @Override
  public abstract boolean isZero();

  public abstract AccumulatorV2<IN, OUT> copy();

  public abstract void reset();

  public abstract void add(IN value);

  public abstract void merge(AccumulatorV2<IN, OUT> other);

  @Override
  public abstract OUT value();

  public AccumulatorV2<IN, OUT> copyAndReset() {
    AccumulatorV2<IN, OUT> copy = copy();
    copy.reset();
    return copy;
  }

  public void register(SparkContext context, Option<String> newName, boolean countsFailed) {
    context
        .application()
        .driver()
        .accumulators()
        .register(this, newName.isDefined() ? newName.get() : null, countsFailed);
  }

  public Option<String> register$default$2() {
    return Option.empty();
  }

  public boolean register$default$3() {
    return false;
  }

  @Override
  public final void mergeCopy(Accumulator copy) {
    merge(Unchecked.cast(copy));
  }

  @Override
  public final boolean countFailedValues() {
    requireRegistered();
    return countFailedValues;
  }

  @Override
  public final void registerAs(long newId, @Nullable String newName, boolean countsFailed) {
    if (isRegistered()) {
      throw new IllegalStateException("Cannot register an Accumulator twice.");
    }
    id = newId;
    name = newName;
    countFailedValues = countsFailed;
  }

  public final boolean isRegistered() {
    return id != UNREGISTERED;
  }

  public final boolean isAtDriverSide() {
    return !isTaskCopy;
  }

  @Override
  public final long id() {
    requireRegistered();
    return id;
  }

  @Override
  public final Option<String> name() {
    requireRegistered();
    return Option.apply(name);
  }

  final <A> A sameKind(Class<A> kind, AccumulatorV2<IN, OUT> other) {
    if (!kind.isInstance(other)) {
      throw new UnsupportedOperationException(
          "Cannot merge " + getClass().getName() + " with " + other.getClass().getName());
    }
    return kind.cast(other);
  }

  private void requireRegistered() {
    if (!isRegistered()) {
      throw new IllegalStateException(
          "This accumulator is not registered: pass it to SparkContext.register first.");
    }
  }

  /** A subclass may prepare a task's copy for its way back to the driver. */
  public AccumulatorV2<IN, OUT> withBufferSerialized() {
    return this;
  }

  public AccumulableInfo toInfo(Option<Object> update, Option<Object> value) {
    boolean internal = name != null && name.startsWith("internal.metrics.");
    return new AccumulableInfo(
        id(), name(), update, value, internal, countFailedValues(), Option.empty());
  }

  public AccumulableInfo toInfoUpdate() {
    return toInfo(new Some<>(value()), Option.empty());
  }

  @Override
  public final Listing listedAs() {
    AccumulableInfo info = toInfo(Option.empty(), Option.empty());
    return new Listing(
        info.internal(),
        info.countFailedValues(),
        info.metadata().isDefined() ? info.metadata().get() : null);
  }

  public boolean excludeFromHeartbeat() {
    return false;
  }

  public final Object writeReplace() {
    if (isTaskCopy) {
      return withBufferSerialized();
    }
    if (!isRegistered()) {
      throw new UnsupportedOperationException(
          "Accumulator must be registered before send to executor");
    }
    AccumulatorV2<IN, OUT> copy = copyAndReset();
    if (!copy.isZero()) {
      throw new AssertionError("assertion failed: copyAndReset must return a zero value copy");
    }
    copy.id = id;
    copy.name = name;
    copy.countFailedValues = countFailedValues;
    copy.isTaskCopy = true;
    return copy;
  }

  public final Object readResolve() {
    TaskContext task = TaskContext.get();
    if (task != null) {
      task.registerAccumulator(this);
    }
    return this;
  }

  @Override
  public String toString() {
    String type = getClass().getSimpleName();
    return isRegistered()
        ? type + "(id: " + id + ", name: " + name() + ", value: " + value() + ")"
        : "Un-registered Accumulator: " + type;
  }
}
