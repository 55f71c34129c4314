package dev.heddle.api.transform;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.dataflow.iterator.Concatenation;
import dev.heddle.dataflow.iterator.FlatteningIterator;
import dev.heddle.dataflow.operator.PartitionsNode;
import dev.heddle.dataflow.operator.PipeNode;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** Sends each partition through another program. */
public final class Pipes {
  public static final int USUAL_BUFFER = 8192;

  private Pipes() {}

  public static List<String> words(String command) {
    return List.of(command.strip().split("\\s+"));
  }

  public static PipeNode.Command command(
      List<String> words,
      Map<String, String> environment,
      boolean ownDirectory,
      int bufferSize,
      String encoding) {
    Arguments.require(!words.isEmpty(), "pipe needs a command");
    return new PipeNode.Command(
        new ArrayList<>(words),
        new HashMap<>(environment),
        ownDirectory,
        bufferSize,
        Charset.forName(encoding).name());
  }

  /** The optional functions print the lines before the records, and each record's lines. */
  public static <T> RDD<String> pipe(
      RDD<T> input,
      PipeNode.Command command,
      @Nullable Function1<Function1<String, BoxedUnit>, BoxedUnit> printContext,
      scala.@Nullable Function2<T, Function1<String, BoxedUnit>, BoxedUnit> printRecord) {
    Lines<T> lines = input.application().checked(new Lines<>(printContext, printRecord));
    return new Step.PipedRDD<>(
        Recipe.oneToOne(
            List.of(input),
            ScalaCollections.tag(String.class),
            () -> new PipeNode<>(new PartitionsNode<>(input.node(), lines, false), command)));
  }

  private record Lines<T>(
      @Nullable Function1<Function1<String, BoxedUnit>, BoxedUnit> printContext,
      scala.@Nullable Function2<T, Function1<String, BoxedUnit>, BoxedUnit> printRecord)
      implements Function2<Integer, Iterator<T>, Iterator<Object>> {
    @Override
    public Iterator<Object> call(Integer partition, Iterator<T> records) {
      Printer first = new Printer();
      if (printContext != null) {
        printContext.apply(first);
      }
      Iterator<Object> rest =
          printRecord == null
              ? Unchecked.cast(records)
              : new FlatteningIterator<>(records, this::print);
      return new Concatenation<>(2, part -> part == 0 ? first.lines.iterator() : rest);
    }

    private Iterator<Object> print(T record) {
      Printer printer = new Printer();
      Objects.requireNonNull(printRecord).apply(record, printer);
      return printer.lines.iterator();
    }
  }

  private static final class Printer implements Function1<String, BoxedUnit> {
    final List<Object> lines = new ArrayList<>(1);

    @Override
    public BoxedUnit apply(String line) {
      lines.add(line);
      return BoxedUnit.UNIT;
    }
  }
}
