package dev.heddle.dataflow.codec;

import java.io.Serializable;

/**
 * Data inside a closure, such as the bounds of a sort. It is written by the serializer for records,
 * so under Kryo it need not be {@code Serializable}.
 */
public record AsRecord<T>(T value) implements Serializable {
  /** The layout by which the codec for closures passes the value to the codec for records. */
  record Handover(Codec records) implements Layout {
    @Override
    public void write(Object value, Encoder out) {
      out.writeArray(records.encode(((AsRecord<?>) value).value()));
    }

    @Override
    public Object read(Decoder in) {
      return in.remembered(new AsRecord<>(records.<Object>decode(in.readArray())));
    }
  }
}
