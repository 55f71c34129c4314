package dev.heddle.dataflow.codec;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one value of any size as a list of small arrays: what {@link Codec#encode} gives, cut up.
 * A value too large to encode in one buffer goes through a JDK stream, which needs none. Its pages
 * follow an empty one, and one that names the classes.
 */
public final class Pages {
  private static final int PAGE_BYTES = 1 << 20;

  /** Up to this size a value is left in one page. */
  private static final int UNCUT_BYTES = 4 << 20;

  /** The value, the buffer and the pages are all on the heap at once. */
  private static final int LARGEST_BUFFER =
      (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);

  private Pages() {}

  /** Stops, and gives no pages, once the value has passed {@code maxBytes}. */
  public static List<byte[]> encode(@Nullable Object value, Codec codec, long maxBytes) {
    return encode(value, codec, LARGEST_BUFFER, maxBytes);
  }

  static List<byte[]> encode(@Nullable Object value, Codec codec, int bufferLimit, long maxBytes) {
    Encoder whole = codec.newEncoder(128);
    whole.limit = (int) Math.min(bufferLimit, maxBytes);
    try {
      codec.encode(value, whole);
    } catch (ByteSink.Overflow tooLarge) {
      whole.bytes = new byte[0];
      return maxBytes <= bufferLimit ? List.of() : stream(value, codec, maxBytes);
    }
    List<byte[]> pages = new ArrayList<>(1);
    int step = whole.size <= UNCUT_BYTES ? UNCUT_BYTES : PAGE_BYTES;
    for (long start = 0; start < whole.size; start += step) {
      pages.add(
          Arrays.copyOfRange(whole.bytes, (int) start, (int) Math.min(whole.size, start + step)));
    }
    return pages;
  }

  private static List<byte[]> stream(@Nullable Object value, Codec codec, long maxBytes) {
    Encoder classes = codec.newEncoder(128);
    Pager pager = new Pager(maxBytes);
    try {
      JdkStreams.write(value, classes, pager);
    } catch (ByteSink.Overflow tooLarge) {
      return List.of();
    }
    codec.writeClasses(classes.usedClasses(), classes);
    pager.pages.addAll(0, List.of(new byte[0], classes.toByteArray()));
    pager.pages.add(pager.page.toByteArray());
    return pager.pages;
  }

  public static long size(List<byte[]> pages) {
    long size = 0;
    for (byte[] page : pages) {
      size += page.length;
    }
    return size;
  }

  /** Empties the list, so that the pages need not fit in the heap beside the value. */
  public static @Nullable Object decode(List<byte[]> pages, Codec codec) {
    if (pages.size() == 1) {
      return codec.decode(pages.remove(0));
    }
    if (pages.get(0).length == 0) {
      return decodeStream(pages, codec);
    }
    ByteSink whole = new ByteSink((int) size(pages));
    for (byte[] page : pages) {
      whole.writeBytes(page, 0, page.length);
    }
    pages.clear();
    return codec.decode(whole.array());
  }

  private static @Nullable Object decodeStream(List<byte[]> pages, Codec codec) {
    Decoder classes = codec.newDecoder();
    classes.point(pages.get(1), 0);
    codec.learnClasses(classes);
    Deque<byte[]> unread = new ArrayDeque<>(pages.subList(2, pages.size()));
    pages.clear();
    Enumeration<InputStream> streams =
        new Enumeration<>() {
          @Override
          public boolean hasMoreElements() {
            return !unread.isEmpty();
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(unread.remove());
          }
        };
    return JdkStreams.read(new SequenceInputStream(streams), codec);
  }

  private static final class Pager extends OutputStream {
    final List<byte[]> pages = new ArrayList<>();
    final ByteSink page = new ByteSink(128);
    private final long maxBytes;

    Pager(long maxBytes) {
      this.maxBytes = maxBytes;
    }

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
          if ((long) pages.size() * PAGE_BYTES > maxBytes) {
            throw new ByteSink.Overflow();
          }
        }
      }
    }
  }
}
