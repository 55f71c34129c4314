package org.apache.spark.util;

/** The sum and the count of whole numbers. */
public class LongAccumulator extends AccumulatorV2<Long, Long> {
  private static final long serialVersionUID = 1L;

  private long sum;
  private long count;

  @Override
  public boolean isZero() {
    return sum == 0 && count == 0;
  }

  @Override
  public LongAccumulator copy() {
    LongAccumulator copy = new LongAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Long value) {
    add(value.longValue());
  }

  public void add(long value) {
    sum += value;
    count++;
  }

  @Override
  public void merge(AccumulatorV2<Long, Long> other) {
    LongAccumulator part = sameKind(LongAccumulator.class, other);
    sum += part.sum;
    count += part.count;
  }

  public long count() {
    return count;
  }

  public long sum() {
    return sum;
  }

  public double avg() {
    return (double) sum / count;
  }

  public void setValue(long value) {
    sum = value;
  }

  @Override
  public Long value() {
    return sum;
  }
}
