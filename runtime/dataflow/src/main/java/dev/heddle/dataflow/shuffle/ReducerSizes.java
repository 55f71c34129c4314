package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.ByteSource;

/**
 * What a map task of a measured shuffle reports: its number of records, and then its bytes for each
 * reducer, as runs of equal sizes. So empty blocks cost next to nothing, as do those of one rounded
 * size.
 */
public final class ReducerSizes {
  /** Is told a run of reducers, whose end is left out. */
  public interface Visitor {
    void visit(int first, int end, long bytesOfEach);
  }

  private ReducerSizes() {}

  public static byte[] encode(long records, long[] bytesByReducer) {
    ByteSink out = new ByteSink(64);
    out.writeUnsigned(records);
    int first = 0;
    for (int end = 1; end <= bytesByReducer.length; end++) {
      if (end == bytesByReducer.length || bytesByReducer[end] != bytesByReducer[first]) {
        out.writeUnsigned(end - first);
        out.writeUnsigned(bytesByReducer[first]);
        first = end;
      }
    }
    return out.toByteArray();
  }

  /** Visits the runs in order, and gives the number of records. */
  public static long decode(byte[] encoded, Visitor visitor) {
    ByteSource in = new ByteSource();
    in.point(encoded, 0);
    long records = in.readUnsigned();
    for (int first = 0; in.position() < encoded.length; ) {
      int end = first + in.readLength();
      visitor.visit(first, end, in.readUnsigned());
      first = end;
    }
    return records;
  }
}
