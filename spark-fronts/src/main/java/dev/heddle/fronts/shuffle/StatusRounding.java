package dev.heddle.fronts.shuffle;

import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.scheduler.MapStatus;
import org.jspecify.annotations.Nullable;

/** Rounds sizes by putting them through Spark's own map status, which follows the settings. */
public record StatusRounding() implements Shuffle.Rounding {
  /** Found by reflection, since Spark 4 added a checksum to its parameters. */
  private static final Method CREATE =
      Stream.of(MapStatus.class.getMethods())
          .filter(method -> method.getName().equals("apply"))
          .findFirst()
          .orElseThrow();

  @Override
  public long[] apply(long[] sizes) {
    @Nullable Object[] arguments = {null, sizes, 0L, 0L};
    try {
      MapStatus status =
          (MapStatus) CREATE.invoke(null, Arrays.copyOf(arguments, CREATE.getParameterCount()));
      long[] rounded = new long[sizes.length];
      Arrays.setAll(rounded, reducer -> sizes[reducer] == 0 ? 0 : status.getSizeForBlock(reducer));
      return rounded;
    } catch (ReflectiveOperationException e) {
      throw Unchecked.rethrow(Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
