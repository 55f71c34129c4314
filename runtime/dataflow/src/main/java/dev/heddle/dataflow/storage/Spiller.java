package dev.heddle.dataflow.storage;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves one store's pages to disk, many to a file. A file is ordered by partition, so that a
 * reducer seeks once in it and not once for each page. Thread-safe, and several files may be under
 * way.
 */
final class Spiller {
  private final Storage storage;

  /** The pages that are in memory and not being spilled, oldest first. */
  private final ArrayDeque<Page> resident = new ArrayDeque<>();

  private final List<SpillFile> files = new ArrayList<>();

  /** The latest spill, unless a thread has taken it in order to write after it. */
  private @Nullable SpillFile latest;

  private boolean freed;

  Spiller(Storage storage) {
    this.storage = storage;
  }

  /** Charges the page to the budget, in which the caller must then make room. */
  synchronized void add(Page page) {
    resident.add(page);
    storage.budget().addPage(page, page.length());
  }

  synchronized boolean hasSpilled() {
    return !files.isEmpty();
  }

  /** Spills a page, with others. Does nothing if the page is already spilled or being spilled. */
  void spill(Page victim) throws IOException {
    List<Page> batch = claim(victim);
    if (batch.isEmpty()) {
      return;
    }
    int[][] addresses = new int[batch.size()][];
    SpillFile file;
    try {
      file = SpillFile.write(layOut(batch, addresses), storage.disks(), takeLatest());
    } catch (IOException e) {
      giveBack(batch);
      throw e;
    }
    keep(file);
    for (int page = 0; page < addresses.length; page++) {
      batch.get(page).moveTo(file, addresses[page]);
      storage.budget().forget(batch.get(page));
    }
  }

  /** Picks the victim, and with it the newest pages, which the collector frees most cheaply. */
  private synchronized List<Page> claim(Page victim) {
    List<Page> batch = new ArrayList<>();
    if (resident.remove(victim)) {
      long room = storage.budget().spillBytes() - victim.length();
      while (!resident.isEmpty() && resident.getLast().length() <= room) {
        room -= resident.getLast().length();
        batch.add(resident.removeLast());
      }
      batch.add(victim);
      Collections.reverse(batch);
      batch.sort(Comparator.comparingInt(page -> page.producer));
    }
    return batch;
  }

  /** Sorts the segments by partition, keeping their order otherwise. Fills in their addresses. */
  private static List<Slice> layOut(List<Page> batch, int[][] addresses) throws IOException {
    int count = batch.stream().mapToInt(Page::segmentCount).sum();
    long[] order = new long[count];
    int[] pageOf = new int[count];
    int[] segmentOf = new int[count];
    int number = 0;
    for (int page = 0; page < batch.size(); page++) {
      addresses[page] = new int[batch.get(page).segmentCount()];
      for (int segment = 0; segment < addresses[page].length; segment++) {
        order[number] = (long) batch.get(page).partitionOf(segment) << Integer.SIZE | number;
        pageOf[number] = page;
        segmentOf[number++] = segment;
      }
    }
    Arrays.sort(order);
    List<Slice> segments = new ArrayList<>(count);
    int address = 0;
    for (long key : order) {
      int page = pageOf[(int) key];
      int segment = segmentOf[(int) key];
      addresses[page][segment] = address;
      address += batch.get(page).lengthOf(segment);
      segments.add(batch.get(page).read(segment));
    }
    return segments;
  }

  private synchronized void giveBack(List<Page> batch) {
    resident.addAll(batch);
  }

  private synchronized void keep(SpillFile file) {
    if (freed) {
      file.delete();
    } else {
      files.add(file);
      latest = file;
    }
  }

  private synchronized @Nullable SpillFile takeLatest() {
    SpillFile taken = latest;
    latest = null;
    return taken;
  }

  synchronized void free() {
    freed = true;
    resident.clear();
    files.forEach(SpillFile::delete);
    files.clear();
  }
}
