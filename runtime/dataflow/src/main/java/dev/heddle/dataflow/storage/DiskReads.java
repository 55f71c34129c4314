package dev.heddle.dataflow.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers the spilled segments of a chunk, so that those that adjoin in a file are read at once.
 */
final class DiskReads {
  private record Piece(int address, int length, int targetOffset) {
    int end() {
      return address + length;
    }
  }

  private final Map<SpillFile, List<Piece>> pieces = new LinkedHashMap<>();

  void add(SpillFile file, int address, int length, int targetOffset) {
    pieces
        .computeIfAbsent(file, first -> new ArrayList<>())
        .add(new Piece(address, length, targetOffset));
  }

  void readInto(byte[] target) throws IOException {
    for (Map.Entry<SpillFile, List<Piece>> entry : pieces.entrySet()) {
      List<Piece> wanted = entry.getValue();
      wanted.sort(Comparator.comparingInt(Piece::address));
      int first = 0;
      for (int end = 1; end <= wanted.size(); end++) {
        if (end == wanted.size() || wanted.get(end).address() != wanted.get(end - 1).end()) {
          readAdjoining(entry.getKey(), wanted.subList(first, end), target);
          first = end;
        }
      }
    }
  }

  private static void readAdjoining(SpillFile file, List<Piece> run, byte[] target)
      throws IOException {
    int address = run.get(0).address();
    Slice read = file.read(address, run.get(run.size() - 1).end() - address);
    for (Piece piece : run) {
      System.arraycopy(
          read.bytes(),
          read.start() + piece.address() - address,
          target,
          piece.targetOffset(),
          piece.length());
    }
  }
}
