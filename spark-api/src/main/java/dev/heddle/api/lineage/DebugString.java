package dev.heddle.api.lineage;

import dev.heddle.types.bridge.ScalaCollections;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;

/** Writes an RDD's ancestors as {@code toDebugString} shows them. */
public final class DebugString {
  private DebugString() {}

  /** An RDD to describe, with the margin of its own line and that of the lines below it. */
  private record Line(RDD<?> rdd, String margin, String below) {}

  /** A line for each ancestor. A stage's first line has its partition count, and is indented. */
  public static String of(RDD<?> last) {
    StorageLevel level = last.getStorageLevel();
    String suffix = " [" + (level.equals(StorageLevel.NONE()) ? "" : level.description()) + "]";
    StringJoiner text = new StringJoiner("\n");
    Deque<Line> remaining = new ArrayDeque<>(List.of(stage(last, "", "")));
    while (!remaining.isEmpty()) {
      Line line = remaining.pop();
      text.add(line.margin() + line.rdd() + suffix);
      String outer = line.below().substring(0, line.below().lastIndexOf('|'));
      List<Dependency<?>> dependencies = ScalaCollections.toJava(line.rdd().dependencies());
      for (int index = dependencies.size() - 1; index >= 0; index--) {
        Dependency<?> dependency = dependencies.get(index);
        String rail = index == dependencies.size() - 1 ? "  " : "| ";
        remaining.push(
            dependency instanceof ShuffleDependency
                ? stage(dependency.rdd(), outer + "+-", outer + rail)
                : new Line(dependency.rdd(), line.below(), line.below()));
      }
    }
    return text.toString();
  }

  private static Line stage(RDD<?> rdd, String margin, String below) {
    String count = "(" + rdd.getNumPartitions() + ")";
    int left = (count.length() - 1) / 2;
    return new Line(
        rdd,
        margin + count + " ",
        below + " ".repeat(left) + "|" + " ".repeat(count.length() - left));
  }
}
