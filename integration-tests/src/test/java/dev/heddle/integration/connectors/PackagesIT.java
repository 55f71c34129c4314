package dev.heddle.integration.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import de.bwaldvogel.mongo.MongoServer;
import de.bwaldvogel.mongo.backend.memory.MemoryBackend;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Others' libraries for Spark 3.5 run unchanged from {@code --packages}, on two executors. */
@Tag("slow")
class PackagesIT {
  private static final String KRYO = "org.apache.spark.serializer.KryoSerializer";

  @TempDir Path directory;

  /** The packages come from the jars that the build has copied, so each must be named. */
  private Comparison using(UnaryOperator<Submit> options, String... packages) throws IOException {
    Path ivy =
        Files.writeString(
            directory.resolve("ivy.xml"),
            """
            <ivysettings>
              <settings defaultResolver="built"/>
              <resolvers>
                <filesystem name="built"><artifact pattern="%s/[artifact]-[revision].[ext]"/></filesystem>
              </resolvers>
            </ivysettings>
            """
                .formatted(Path.of("target/packages").toAbsolutePath()));
    return new Comparison(Release.SPARK_3, directory)
        .with(
            submit ->
                options
                    .apply(submit)
                    .flags("--packages", String.join(",", packages))
                    .conf("spark.jars.ivySettings", ivy)
                    .conf("spark.jars.ivy", directory.resolve("ivy-" + submit.hashCode())));
  }

  @Test
  void iceberg() throws IOException {
    using(
            submit ->
                submit
                    .conf("spark.serializer", KRYO)
                    .conf(
                        "spark.sql.extensions",
                        "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
                    .conf("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
                    .conf("spark.sql.catalog.lake.type", "hadoop"),
            "org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.10.1")
        .assertSame(Comparison.twoExecutors(), "Lakehouse", "iceberg");
  }

  @Test
  void delta() throws IOException {
    using(
            submit ->
                submit
                    .conf("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                    .conf(
                        "spark.sql.catalog.spark_catalog",
                        "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                    .conf("spark.databricks.delta.snapshotPartitions", 2),
            "io.delta:delta-spark_2.12:3.3.2",
            "io.delta:delta-storage:3.3.2")
        .assertSame(Comparison.twoExecutors(), "Lakehouse", "delta");
  }

  @Test
  void disqWithItsRegistrator() throws IOException {
    using(
            submit ->
                submit
                    .conf("spark.serializer", KRYO)
                    .conf(
                        "spark.kryo.registrator",
                        "org.disq_bio.disq.serializer.DisqKryoRegistrator"),
            "org.disq-bio:disq:0.3.8",
            "com.github.samtools:htsjdk:2.24.1",
            "de.javakaffee:kryo-serializers:0.43")
        .assertSame(Comparison.twoExecutors(), "Genomes");
  }

  @Test
  void mongoDbsConnectorWithItsOwnRdd() throws IOException {
    MongoServer server = new MongoServer(new MemoryBackend());
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    try {
      List<String> lines =
          using(
                  UnaryOperator.identity(),
                  "org.mongodb.spark:mongo-spark-connector_2.12:3.0.2",
                  "org.mongodb:mongodb-driver-sync:4.0.5",
                  "org.mongodb:mongodb-driver-core:4.0.5",
                  "org.mongodb:bson:4.0.5")
              .assertSame(Comparison.twoExecutors(), "Documents", server.getConnectionString());
      assertThat(lines).contains("partitions: [0 25 25 25 24 1]");
    } finally {
      server.shutdownNow();
    }
  }
}
