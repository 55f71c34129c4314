package org.apache.spark.scheduler;

import java.util.Properties;

/** An attempt of a stage is ready to run. */
public record SparkListenerStageSubmitted(StageInfo stageInfo, Properties properties)
    implements SparkListenerEvent {}
