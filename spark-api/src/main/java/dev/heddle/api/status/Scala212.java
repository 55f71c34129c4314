package dev.heddle.api.status;

import org.apache.spark.scheduler.StageInfo;
import scala.collection.Seq;

/**
 * Spark 3 for Scala 2.12 declares these methods with a wider type than Spark 4 does. Implementing
 * them makes the compiler emit both signatures.
 */
public final class Scala212 {
  private Scala212() {}

  public interface JobStart {
    Seq<StageInfo> stageInfos();

    Seq<Object> stageIds();
  }

  public interface Stage {
    Seq<Object> parentIds();
  }
}
