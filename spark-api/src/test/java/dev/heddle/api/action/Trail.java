package dev.heddle.api.action;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoSerializable;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;

/** Notes each copy of itself: J by the JDK's rules, and K by Kryo. */
public final class Trail implements Serializable, KryoSerializable {
  private static final long serialVersionUID = 1L;

  public String steps = "";

  @Override
  public void write(Kryo kryo, Output output) {
    output.writeString(steps);
  }

  @Override
  public void read(Kryo kryo, Input input) {
    steps = input.readString() + "K";
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    steps += "J";
  }

  public Trail join(Object other) {
    steps += other instanceof Trail trail ? "(" + trail.steps + ")" : "+";
    return this;
  }
}
