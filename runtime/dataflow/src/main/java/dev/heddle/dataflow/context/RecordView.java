package dev.heddle.dataflow.context;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.memory.SizeSampler;
import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.dataflow.storage.SegmentWriter;
import dev.heddle.types.language.Unchecked;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Shows one record after another, each as it is held: serialized or as an object. So an operator
 * that only moves records neither decodes the serialized ones nor serializes the objects.
 */
public final class RecordView {
  private @Nullable Decoder decoder;
  private byte[] bytes = {};
  private int start;
  private int end;
  private @Nullable Object object;
  private long objectBytes;

  /** Shows the record at the decoder's position. The view stays valid when the decoder moves on. */
  public void pointAt(Decoder source, int recordEnd) {
    decoder = source;
    bytes = source.array();
    start = source.position();
    end = recordEnd;
  }

  /** Shows an object that keeps this many bytes alive beyond what is counted elsewhere. */
  public void hold(@Nullable Object record, long heapBytes) {
    decoder = null;
    object = record;
    objectBytes = heapBytes;
  }

  /** Shows the iterator's next record, which must exist. */
  public void takeNext(Iterator<?> records, SizeSampler sizes) {
    if (records instanceof SegmentReader<?> reader) {
      pointAt(reader.nextEncoded(), reader.recordEnd());
    } else {
      Object record = records.next();
      hold(record, records instanceof SourceIterator ? 0 : sizes.weigh(record));
    }
  }

  /**
   * Whether the records come straight from a store or a list, with no code of the program's
   * between.
   */
  public static boolean isStored(Iterator<?> records) {
    return records instanceof SegmentReader || records instanceof SourceIterator;
  }

  boolean isEncoded() {
    return decoder != null;
  }

  /** The length of a serialized record, or the heap of an object. */
  public long size() {
    return decoder == null ? objectBytes : end - start;
  }

  public @Nullable Object whole() {
    return decoder == null ? object : rewound(decoder).readRecord();
  }

  public @Nullable Object key() {
    return decoder == null ? pair()._1() : rewound(decoder).readKey();
  }

  public @Nullable Object value() {
    return decoder == null ? pair()._2() : rewound(decoder).readValue();
  }

  private Tuple2<?, ?> pair() {
    return Unchecked.cast(object);
  }

  private Decoder rewound(Decoder source) {
    source.point(bytes, start);
    return source;
  }

  public void writeTo(SegmentWriter out, int partition) {
    if (decoder == null) {
      out.write(partition, object);
    } else {
      out.writeEncoded(partition, bytes, start, end - start);
    }
  }

  /** Writes a serialized record's length, and then its bytes. */
  void copyTo(ByteSink out) {
    out.writeUnsigned(end - start);
    out.writeBytes(bytes, start, end - start);
  }
}
