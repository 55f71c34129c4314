package org.apache.spark.scheduler;

import java.util.Properties;
import scala.collection.immutable.Seq;

/** A job has been submitted. */
public record SparkListenerJobStart(
    int jobId, long time, Seq<StageInfo> stageInfos, Seq<Object> stageIds, Properties properties)
    implements SparkListenerEvent {}
