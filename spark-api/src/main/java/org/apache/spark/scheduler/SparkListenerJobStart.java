package org.apache.spark.scheduler;

import dev.heddle.api.status.Scala212;
import java.util.Properties;
import scala.collection.immutable.Seq;

/** A job has been submitted. */
public record SparkListenerJobStart(
    int jobId, long time, Seq<StageInfo> stageInfos, Seq<Object> stageIds, Properties properties)
    implements SparkListenerEvent, Scala212.JobStart {}
