package dev.heddle.bootstrap.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class StandInsTest {
  private static final String ROW = "org.apache.spark.sql.catalyst.InternalRow";

  private ApplicationClassLoader newLoader() {
    return new ApplicationClassLoader(List.of(), "", false, getClass().getClassLoader());
  }

  @Test
  void whatJobsCommonlyRegisterIsAlwaysFound() throws Exception {
    String name = "[Lorg.apache.spark.util.collection.CompactBuffer;";
    try (ApplicationClassLoader loader = newLoader()) {
      assertThat(Class.forName(name, true, loader).getName()).isEqualTo(name);
    }
  }

  @Test
  void theRestOfSparkIsFoundOnlyByARegistrator() throws Exception {
    try (ApplicationClassLoader loader = newLoader()) {
      assertThatThrownBy(() -> loader.loadClass(ROW)).hasMessageContaining("Spark SQL");
      StandIns.allow(true);
      try {
        assertThat(Class.forName(ROW, true, loader).getDeclaredMethods()).isEmpty();
        assertThatThrownBy(() -> loader.loadClass("example.Misspelt"))
            .isInstanceOf(ClassNotFoundException.class);
      } finally {
        StandIns.allow(false);
      }
    }
  }
}
