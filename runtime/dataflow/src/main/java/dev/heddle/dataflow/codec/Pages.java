package dev.heddle.dataflow.codec;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one value of any size as a list of small arrays, its pages. A small value is one page,
 * the same as {@link Codec#encode} gives. A larger value is a page that names the classes, followed
 * by runs of the value's bytes. Each run begins with its length, ends with {@link Tags#NEXT_PAGE},
 * and is cut into several pages if it is larger than one.
 */
public final class Pages {
  /** Long arrays are written in pieces of this size, so that a run can end between them. */
  static final int PIECE_BYTES = 1 << 16;

  private static final int PAGE_BYTES = 1 << 20;

  /** Up to this size a value is left in one page. */
  private static final int UNCUT_BYTES = 4 << 20;

  /** Thrown to stop the encoder once the value has passed its limit. */
  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final List<byte[]> pages = new ArrayList<>();
  private long room;

  private Pages(long room) {
    this.room = room;
  }

  /** Stops, and gives no pages, once the value has passed {@code maxBytes}. */
  public static List<byte[]> encode(@Nullable Object value, Codec codec, long maxBytes) {
    return encode(value, codec, UNCUT_BYTES, maxBytes);
  }

  static List<byte[]> encode(@Nullable Object value, Codec codec, int uncutBytes, long maxBytes) {
    Pages all = new Pages(maxBytes);
    Encoder out = codec.newEncoder(128);
    out.writeInt(0);
    out.pageInto(all, uncutBytes);
    try {
      out.writeRecord(value);
      if (all.pages.isEmpty() && !out.isPageFull()) {
        all.pages.add(codec.finish(out));
        return out.size > maxBytes ? List.of() : all.pages;
      }
      all.take(out);
    } catch (RuntimeException e) {
      // Tested by the room left, since a class's writeObject may have wrapped the TooLarge.
      if (all.room < 0) {
        return List.of();
      }
      throw e;
    }
    ByteSink classes = new ByteSink(128);
    codec.writeClasses(out.usedClasses(), classes);
    all.pages.add(0, classes.toByteArray());
    return all.pages;
  }

  /** Ends the encoder's run, and starts its next. */
  void take(Encoder out) {
    out.writeByte(Tags.NEXT_PAGE);
    room -= out.size;
    if (room < 0) {
      throw new TooLarge();
    }
    ByteSink.INTS.set(out.bytes, 0, out.size);
    for (long start = 0; start < out.size; start += PAGE_BYTES) {
      int end = (int) Math.min(out.size, start + PAGE_BYTES);
      pages.add(Arrays.copyOfRange(out.bytes, (int) start, end));
    }
    out.size = Integer.BYTES;
    out.pageInto(this, PAGE_BYTES - 2 * PIECE_BYTES);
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
    Deque<byte[]> unread = new ArrayDeque<>(pages);
    pages.clear();
    Decoder in = codec.newDecoder();
    in.point(unread.remove(), 0);
    codec.learnClasses(in);
    in.pageFrom(unread);
    return in.readRecord();
  }

  /** Takes the pages of the next run, and gives it whole. */
  static byte[] next(Deque<byte[]> unread) {
    byte[] first = unread.remove();
    int length = (int) ByteSink.INTS.get(first, 0);
    byte[] run = length == first.length ? first : Arrays.copyOf(first, length);
    for (int filled = first.length; filled < length; ) {
      byte[] page = unread.remove();
      System.arraycopy(page, 0, run, filled, page.length);
      filled += page.length;
    }
    return run;
  }
}
