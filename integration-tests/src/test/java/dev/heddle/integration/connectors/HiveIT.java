package dev.heddle.integration.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hive's tables and functions give what they give on Spark. */
class HiveIT {
  @TempDir Path directory;

  /** Spark's metastore is always embedded. */
  private Comparison comparison(Release release, Map<String, String> heddlesMetastore)
      throws IOException {
    Comparison comparison = new Comparison(release, directory);
    for (String engine : new String[] {"spark", "heddle"}) {
      Path place = comparison.placeOf(engine);
      Map<String, String> site =
          new HashMap<>(engine.equals("spark") ? Metastore.EMBEDDED : heddlesMetastore);
      site.put("hive.exec.dynamic.partition.mode", "nonstrict");
      site.put("hive.exec.scratchdir", place.resolve("scratch").toUri().toString());
      Metastore.writeSite(place.resolve("conf/hive-site.xml"), site);
    }
    return comparison;
  }

  @Tag("slow")
  @Test
  void anEmbeddedMetastoreKeepsAPartitionedTable() throws IOException {
    assertThat(
            comparison(Release.SPARK_4, Metastore.EMBEDDED).assertSame(Submit.local(), "HiveTour"))
        .contains("site: nonstrict");
  }

  @Test
  @Tag("slow")
  void theMetastoresClientMayHaveAClassLoaderOfItsOwn() throws IOException {
    comparison(Release.SPARK_3, Metastore.EMBEDDED)
        .with(
            submit ->
                submit
                    .conf("spark.sql.hive.metastore.jars", Release.SPARK_3.home() + "/jars/*")
                    .conf("spark.hadoop.fs.file.impl.disable.cache", true))
        .assertSame(Submit.local(), "HiveTour");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void everyFormatAndFunctionWorksOnYarnWithAThriftMetastore(Release release) throws IOException {
    try (Metastore metastore = Metastore.start(directory.resolve("metastore"), Map.of())) {
      Submit heddle = release == Release.SPARK_3 ? Submit.client() : Submit.cluster();
      comparison(release, Map.of("hive.metastore.uris", metastore.uri()))
          .assertSame(heddle.flags("--num-executors", 2), "HiveTour", function(release));
    }
  }

  private Path function(Release release) throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Shout.java"),
            """
            package udf;
            public class Shout extends org.apache.hadoop.hive.ql.exec.UDF {
              public String evaluate(String text) { return text + "!"; }
            }
            """);
    Path classes = directory.resolve("classes");
    try (var jars = Files.newDirectoryStream(release.home().resolve("jars"), "hive-exec*")) {
      String hive = jars.iterator().next().toString();
      Jars.tool("javac", "-proc:none", "-cp", hive, "-d", classes.toString(), source.toString());
    }
    return Jars.pack(classes, directory.resolve("function.jar"));
  }
}
