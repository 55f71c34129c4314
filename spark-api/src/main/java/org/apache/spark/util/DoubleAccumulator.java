package org.apache.spark.util;

/** The sum and the count of floating-point numbers. */
public class DoubleAccumulator extends AccumulatorV2<Double, Double> {
  private static final long serialVersionUID = 1L;

  private double sum;
  private long count;

  @Override
  public boolean isZero() {
    return count == 0 && sum == 0;
  }

  @Override
  public DoubleAccumulator copy() {
    DoubleAccumulator copy = new DoubleAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Double value) {
    add(value.doubleValue());
  }

  public void add(double value) {
    sum += value;
    count++;
  }

  @Override
  public void merge(AccumulatorV2<Double, Double> other) {
    DoubleAccumulator part = sameKind(DoubleAccumulator.class, other);
    sum += part.sum;
    count += part.count;
  }

  public double sum() {
    return sum;
  }

  public long count() {
    return count;
  }

  public double avg() {
    return sum / count;
  }

  public void setValue(double value) {
    sum = value;
  }

  @Override
  public Double value() {
    return sum;
  }
}
