package dev.heddle.programs;

import static dev.heddle.programs.Report.show;

import java.nio.file.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Calls every method of the Java RDD API and prints what it gives. Argument: a scratch directory.
 */
public final class Tour {
  private Tour() {}

  public static void main(String[] args) throws Exception {
    Path scratch = Path.of(args[0]);
    ValueTour.run();
    ContextTour.constructors();
    SparkConf conf =
        new SparkConf()
            .setAppName("tour")
            .set("spark.extraListeners", JobTour.Lifetime.class.getName());
    try (JavaSparkContext context = new JavaSparkContext(conf)) {
      JobTour.run(context);
      ContextTour.run(context, scratch);
      RecordTour.run(context);
      ActionTour.run(context);
      PairTour.run(context);
      DoubleTour.run(context);
      FileTour.run(context, scratch);
      DetailTour.run(context, scratch);
    }
    show("application events", () -> JobTour.Lifetime.EVENTS);
  }
}
