package dev.heddle.dataflow.codec;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one value of any size as a list of small arrays: a header, then the contents. A value too
 * large to encode in one buffer goes through a JDK stream, which needs none.
 */
public final class Pages {
  private static final int PAGE_BYTES = 1 << 20;
  private static final int ONE_RECORD = 0;
  private static final int JDK_STREAM = 1;

  private Pages() {}

  /** Spends no more than about {@code bufferLimit} bytes on a buffer. */
  public static List<byte[]> encode(@Nullable Object value, Codec codec, int bufferLimit) {
    Encoder encoder = codec.newEncoder(128);
    encoder.limit = bufferLimit;
    ByteSink header = new ByteSink(128);
    Pager pager = new Pager();
    try {
      encoder.writeRecord(value);
      header.writeByte(ONE_RECORD);
      pager.write(encoder.array(), 0, encoder.size());
    } catch (ByteSink.Overflow tooLarge) {
      encoder = codec.newEncoder(0);
      header.writeByte(JDK_STREAM);
      JdkStreams.write(value, encoder, pager);
    }
    codec.writeClasses(encoder.usedClasses(), header);
    pager.pages.add(0, header.toByteArray());
    pager.pages.add(pager.page.toByteArray());
    return pager.pages;
  }

  public static @Nullable Object decode(List<byte[]> pages, Codec codec) {
    Decoder decoder = codec.newDecoder();
    decoder.point(pages.get(0), 0);
    int form = decoder.readByte();
    codec.learnClasses(decoder);
    List<byte[]> contents = pages.subList(1, pages.size());
    if (form == JDK_STREAM) {
      List<InputStream> streams = new ArrayList<>();
      contents.forEach(page -> streams.add(new ByteArrayInputStream(page)));
      return JdkStreams.read(new SequenceInputStream(Collections.enumeration(streams)), codec);
    }
    ByteSink whole =
        new ByteSink((contents.size() - 1) * PAGE_BYTES + contents.get(contents.size() - 1).length);
    for (byte[] page : contents) {
      whole.writeBytes(page, 0, page.length);
    }
    decoder.point(whole.array(), 0);
    return decoder.readRecord();
  }

  private static final class Pager extends OutputStream {
    final List<byte[]> pages = new ArrayList<>();
    final ByteSink page = new ByteSink(128);

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, PAGE_BYTES - page.size());
        page.writeBytes(bytes, offset + done, count);
        done += count;
        if (page.size() == PAGE_BYTES) {
          pages.add(page.toByteArray());
          page.seek(0);
        }
      }
    }
  }
}
