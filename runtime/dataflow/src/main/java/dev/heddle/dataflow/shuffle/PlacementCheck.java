package dev.heddle.dataflow.shuffle;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.FinalObjects;
import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Finds keys whose hash code changes when they are copied to another JVM, so that equal keys may
 * have gone to different partitions.
 *
 * <p>A task that brings keys together shows a few to the driver. They are refused if the driver
 * finds both another hash code and another partition. The first alone is harmless under a
 * partitioner that does not use it, and the second under one that is random on purpose.
 */
public final class PlacementCheck {
  /**
   * How many of the first keys are shown to the driver. After those it is shown one each time the
   * count doubles, and the first key that the partitioner now puts in another partition.
   */
  private static final int FIRST_WITNESSES = 8;

  private static final ClassValue<Boolean> HAS_EQUALS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  private record Witness(String type, byte[] key, int hash) implements Serializable {}

  /** What a task asks the driver. Without a partitioner, only the hash codes are compared. */
  private record Question(
      List<Witness> witnesses, boolean portable, @Nullable Partitioner placement, int partition)
      implements Serializable {}

  private final Partitioner placement;
  private final int partition;
  private final RunningTask task;
  private final List<Witness> witnesses = new ArrayList<>(0);
  private boolean seeksStray;
  private long doubtfulKeys;

  public PlacementCheck(Partitioner placement, int partition, RunningTask task) {
    this.placement = placement;
    this.partition = partition;
    this.task = task;
    // Only a stateless partitioner is asked again, since extra calls would disturb any other.
    this.seeksStray = FinalObjects.includes(placement);
  }

  /** Whether the partitioner hashes enums by name, alone or in a tuple. */
  public static boolean isPortable(Partitioner placement) {
    return placement.getClass() == HashPartitioner.class;
  }

  /** The hash that a portable partitioner uses, or else the key's own. */
  public static int hash(@Nullable Object key, boolean portable) {
    return portable
        ? new HashPartitioner(Integer.MAX_VALUE).getPartition(key)
        : Objects.hashCode(key);
  }

  /** Like {@link #meet}, for a sort, which may scatter keys without equals, such as arrays. */
  public void meetIfEqualsExist(@Nullable Object key) {
    if (key != null && HAS_EQUALS.get(key.getClass())) {
      meet(key);
    }
  }

  /** Checks a key. Call it once for each distinct key. */
  public void meet(@Nullable Object key) {
    if (key != null && !Immutables.includes(key)) {
      doubt(key);
    }
  }

  private void doubt(Object key) {
    if (key.getClass().isArray()) {
      throw refusal(key.getClass().getTypeName());
    }
    boolean stray = seeksStray && isStray(key);
    seeksStray &= !stray;
    if (++doubtfulKeys <= FIRST_WITNESSES || Long.bitCount(doubtfulKeys) == 1 || stray) {
      byte[] copy = task.storage().codec().encodeIfUnnoticed(key);
      if (copy != null) {
        witnesses.add(new Witness(describe(key), copy, hash(key, isPortable(placement))));
      } else if (stray && isPortable(placement)) {
        throw refusal(describe(key));
      }
    }
  }

  private boolean isStray(Object key) {
    try {
      return placement.getPartition(key) != partition;
    } catch (RuntimeException madeAfterTheShuffle) {
      seeksStray = false;
      return false;
    }
  }

  /** Names the classes inside a tuple, since one of them is the culprit. */
  private static String describe(@Nullable Object key) {
    if (key instanceof Tuple2<?, ?> pair) {
      return "(" + describe(pair._1()) + ", " + describe(pair._2()) + ")";
    }
    return key == null ? "null" : key.getClass().getTypeName();
  }

  /** Asks the driver, and throws if the keys met so far cannot be grouped. */
  public void confirm() throws ExecutionException, InterruptedException {
    if (!witnesses.isEmpty() && !ask(null).isEmpty()) {
      List<String> culprits = ask(placement);
      if (!culprits.isEmpty()) {
        throw refusal(culprits.get(0));
      }
    }
  }

  private List<String> ask(@Nullable Partitioner shown)
      throws ExecutionException, InterruptedException {
    byte[] question =
        task.services()
            .closures()
            .encode(new Question(witnesses, isPortable(placement), shown, partition));
    return task.services().peers().judgeKeys(task.taskAttemptId(), question).get();
  }

  /**
   * Runs on the driver, and runs the program's code. Gives the type of a key that is at fault, if
   * there is one.
   *
   * @param severalExecutors false if all keys so far were placed by one JVM
   */
  public static List<String> answer(
      byte[] asked, Codec closures, Codec records, boolean severalExecutors) {
    Question question = closures.decode(asked);
    for (Witness witness : question.witnesses()) {
      Object key = records.decode(witness.key());
      int otherHash =
          severalExecutors
              ? witness.hash()
              : hash(records.decode(witness.key()), question.portable());
      Partitioner placement = question.placement();
      if (hash(key, question.portable()) != otherHash
          && (placement == null || placement.getPartition(key) != question.partition())) {
        return List.of(witness.type());
      }
    }
    return List.of();
  }

  private static RuntimeException refusal(String type) {
    return Unchecked.rethrow(
        new SparkException(
            "Cannot group by keys of "
                + type
                + ": their hashCode changes when they are copied to another JVM, so equal keys"
                + " would not meet. Arrays, enums and objects without hashCode do that, also as"
                + " fields. Wrap an array in a List or a String, or write a hashCode that uses"
                + " Arrays.hashCode and an enum's name(). In Scala, make an object a case object."));
  }
}
