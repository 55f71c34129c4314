package org.apache.spark.util;

import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.bridge.ScalaSerializable;
import scala.collection.IterableOnce;
import scala.collection.immutable.Seq;

/** The count, mean, variance and extremes of numbers, kept as they pass (Welford, Chan). */
public class StatCounter implements ScalaSerializable {
  private static final long serialVersionUID = 1L;
  private static final int LOPSIDED = 10;

  private long count;
  private double mean;
  private double squaredDeviations;
  private double max = Double.NEGATIVE_INFINITY;
  private double min = Double.POSITIVE_INFINITY;

  public StatCounter() {}

  public StatCounter(IterableOnce<Object> values) {
    merge(values);
  }

  public static StatCounter apply(IterableOnce<Object> values) {
    return new StatCounter(values);
  }

  public static StatCounter apply(Seq<Object> values) {
    return new StatCounter(values);
  }

  public StatCounter merge(double value) {
    double deviation = value - mean;
    count++;
    mean += deviation / count;
    squaredDeviations += deviation * (value - mean);
    max = Math.max(max, value);
    min = Math.min(min, value);
    return this;
  }

  public StatCounter merge(IterableOnce<Object> values) {
    ScalaIterators.over(values).forEachRemaining(value -> merge((Double) value));
    return this;
  }

  public StatCounter merge(StatCounter other) {
    if (count == 0) {
      mean = other.mean;
      squaredDeviations = other.squaredDeviations;
    } else if (other.count > 0) {
      double gap = other.mean - mean;
      double total = count + other.count;
      squaredDeviations += other.squaredDeviations + gap * gap * count * other.count / total;
      // If one side is far larger, shifting its mean loses fewer digits than a weighted average.
      if (count > other.count * LOPSIDED) {
        mean += gap * other.count / total;
      } else if (other.count > count * LOPSIDED) {
        mean = other.mean - gap * count / total;
      } else {
        mean = (mean * count + other.mean * other.count) / total;
      }
    }
    count += other.count;
    max = Math.max(max, other.max);
    min = Math.min(min, other.min);
    return this;
  }

  public StatCounter copy() {
    return new StatCounter().merge(this);
  }

  public long count() {
    return count;
  }

  public double mean() {
    return mean;
  }

  public double sum() {
    return count * mean;
  }

  public double max() {
    return max;
  }

  public double min() {
    return min;
  }

  public double variance() {
    return popVariance();
  }

  public double popVariance() {
    return count == 0 ? Double.NaN : squaredDeviations / count;
  }

  public double sampleVariance() {
    return count <= 1 ? Double.NaN : squaredDeviations / (count - 1);
  }

  public double stdev() {
    return popStdev();
  }

  public double popStdev() {
    return Math.sqrt(popVariance());
  }

  public double sampleStdev() {
    return Math.sqrt(sampleVariance());
  }

  @Override
  public String toString() {
    return String.format(
        "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)", count, mean, stdev(), max, min);
  }
}
