package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.ByteSource;
import java.util.Arrays;

/**
 * What a map task of a measured shuffle reports: its number of records, and its bytes for each
 * reducer. The driver keeps one for every map, so they take the smaller of two forms. Runs of equal
 * sizes suit a map that wrote to few reducers, or alike to all. Otherwise the distinct sizes, which
 * rounding keeps few, are listed, and each reducer takes a few bits to name one.
 */
public final class ReducerSizes {
  private final ByteSource in = new ByteSource();
  private final long records;

  /** Empty if the sizes are runs. */
  private final long[] distinct;

  private ReducerSizes(byte[] encoded) {
    in.point(encoded, 0);
    records = in.readUnsigned();
    distinct = new long[in.readLength()];
    Arrays.setAll(distinct, index -> in.readUnsigned());
  }

  public static byte[] encode(long records, long[] bytesByReducer) {
    byte[] runs = asRuns(records, bytesByReducer);
    if (runs.length <= Math.max(64, bytesByReducer.length / Byte.SIZE)) {
      return runs;
    }
    byte[] listed = asList(records, bytesByReducer);
    return listed.length < runs.length ? listed : runs;
  }

  private static ByteSink header(long records, long[] distinct) {
    ByteSink out = new ByteSink(64);
    out.writeUnsigned(records);
    out.writeUnsigned(distinct.length);
    Arrays.stream(distinct).forEach(out::writeUnsigned);
    return out;
  }

  private static byte[] asRuns(long records, long[] bytesByReducer) {
    ByteSink out = header(records, new long[0]);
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

  private static byte[] asList(long records, long[] bytesByReducer) {
    long[] distinct = Arrays.stream(bytesByReducer).distinct().sorted().toArray();
    ByteSink out = header(records, distinct);
    int width = width(distinct);
    long bits = 0;
    int count = 0;
    for (long bytes : bytesByReducer) {
      bits |= (long) Arrays.binarySearch(distinct, bytes) << count;
      for (count += width; count >= Byte.SIZE; count -= Byte.SIZE) {
        out.writeByte((int) bits);
        bits >>>= Byte.SIZE;
      }
    }
    // The last bits, and room to read a whole word at any reducer.
    out.writeLong(bits);
    return out.toByteArray();
  }

  private static int width(long[] distinct) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(distinct.length - 1);
  }

  private long listedSize(int reducer) {
    int width = width(distinct);
    long bit = (long) reducer * width;
    long word = ByteSource.longAt(in.array(), in.position() + (int) (bit >>> 3));
    return distinct[(int) ((word >>> (bit & 7)) & ((1L << width) - 1))];
  }

  /** Adds a map's bytes to those of each reducer, and gives its number of records. */
  public static long addTo(long[] bytesByReducer, byte[] encoded) {
    ReducerSizes sizes = new ReducerSizes(encoded);
    if (sizes.distinct.length > 0) {
      for (int reducer = 0; reducer < bytesByReducer.length; reducer++) {
        bytesByReducer[reducer] += sizes.listedSize(reducer);
      }
      return sizes.records;
    }
    for (int first = 0; sizes.in.position() < encoded.length; ) {
      int end = first + sizes.in.readLength();
      long bytes = sizes.in.readUnsigned();
      for (int reducer = first; bytes > 0 && reducer < end; reducer++) {
        bytesByReducer[reducer] += bytes;
      }
      first = end;
    }
    return sizes.records;
  }

  /** A map's bytes for one reducer. */
  public static long bytesFor(int reducer, byte[] encoded) {
    ReducerSizes sizes = new ReducerSizes(encoded);
    if (sizes.distinct.length > 0) {
      return sizes.listedSize(reducer);
    }
    long bytes = 0;
    for (int end = 0; end <= reducer; ) {
      end += sizes.in.readLength();
      bytes = sizes.in.readUnsigned();
    }
    return bytes;
  }
}
