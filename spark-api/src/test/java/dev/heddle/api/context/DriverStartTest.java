package dev.heddle.api.context;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

/** This module's class path is that of a Maven project which depends on it alone. */
class DriverStartTest {
  @Test
  void withoutTheYarnClientOnlyALocalContextStarts() {
    SparkConf conf = new SparkConf(false).setAppName("plain").set("spark.ui.enabled", "false");
    assertThatThrownBy(() -> new JavaSparkContext(conf.setMaster("yarn")))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContainingAll("spark-submit", "heddle.jar");
    try (JavaSparkContext local = new JavaSparkContext(conf.setMaster("local"))) {
      assertThat(local.parallelize(List.of(1, 2, 3)).count()).isEqualTo(3);
    }
  }
}
