package dev.heddle.dataflow.action;

import com.clearspring.analytics.stream.cardinality.CardinalityMergeException;
import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/**
 * Estimates how many distinct values it has been offered. It travels as bytes, since the name of
 * stream-lib's class would resolve to the application's copy of that library.
 */
public final class Sketch implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient HyperLogLogPlus registers;

  Sketch(int precision, int sparsePrecision) {
    registers = new HyperLogLogPlus(precision, sparsePrecision);
  }

  void offer(Object value) {
    registers.offer(value);
  }

  void addAll(Sketch other) throws CardinalityMergeException {
    registers.addAll(other.registers);
  }

  public long cardinality() {
    return registers.cardinality();
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(registers.getBytes());
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    registers = HyperLogLogPlus.Builder.build((byte[]) in.readObject());
  }
}
