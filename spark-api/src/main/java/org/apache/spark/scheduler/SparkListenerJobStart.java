package org.apache.spark.scheduler;

import dev.heddle.types.bridge.CaseClass;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.Properties;
import scala.collection.immutable.Seq;

/** A job has been submitted. */
public record SparkListenerJobStart(
    int jobId, long time, Seq<StageInfo> stageInfos, Properties properties)
    implements SparkListenerEvent, CaseClass {
  public Seq<Object> stageIds() {
    return ScalaCollections.list(
        ScalaCollections.toJava(stageInfos).stream().<Object>map(StageInfo::stageId).toList());
  }

  @Override
  public String toString() {
    return asText();
  }
}
