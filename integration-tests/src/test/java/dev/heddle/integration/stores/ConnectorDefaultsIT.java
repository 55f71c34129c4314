package dev.heddle.integration.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The connectors for Google's and Azure's stores can read the defaults of Heddle's Hadoop. No file
 * system is opened, so nothing connects.
 */
@Tag("slow")
class ConnectorDefaultsIT {
  private static final String PROGRAM =
      """
      package %s;

      import org.apache.hadoop.fs.FileSystem;
      import org.apache.hadoop.fs.Path;
      import org.apache.hadoop.mapred.JobConf;
      import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

      public class Parse {
        public static void main(String[] arguments) throws Exception {
          JobConf job = %s;
          Path path = new Path(arguments[0]);
          System.out.println(FileSystem.getFileSystemClass(path.toUri().getScheme(), job).getSimpleName());
          System.out.println(PathOutputCommitterFactory.getCommitterFactory(path, job).getClass().getSimpleName());
          %s
        }
      }
      """;

  @TempDir Path directory;

  /** The program lies in the connector's package, to call what parses the configuration. */
  private List<String> parse(Connector connector, String path, String inPackage, String code) {
    String job =
        connector == Connector.GCP_3_5_0
            ? "new JobConf(new org.apache.spark.api.java.JavaSparkContext().hadoopConfiguration())"
            : "new JobConf()";
    String classPath =
        connector.list().replace(',', ':') + ":" + System.getProperty("java.class.path");
    Map<String, String> source =
        Map.of(inPackage + ".Parse", PROGRAM.formatted(inPackage, job, code));
    return Submit.local()
        .flags("--jars", connector.list())
        .jar(Jars.compile(directory.resolve("parse.jar"), source, "-cp", classPath))
        .run(inPackage + ".Parse", path)
        .succeeded();
  }

  @ParameterizedTest
  @EnumSource(names = {"GOOGLE_2", "GOOGLE_4"})
  void google(Connector connector) {
    String code =
        """
        GoogleHadoopFileSystemConfiguration.getGcsFsOptionsBuilder(job).build();
        for (var field : GoogleHadoopFileSystemConfiguration.class.getFields()) {
          if (field.get(null) instanceof HadoopConfigurationProperty<?> property
              && job.get(property.getKey()) != null) {
            System.out.println("overruled: " + property.getKey());
          }
        }
        """;

    assertThat(parse(connector, "gs://bucket/out", "com.google.cloud.hadoop.fs.gcs", code))
        .containsExactly("GoogleHadoopFileSystem", "ManifestCommitterFactory");
  }

  @Test
  void hadoopsOwnForGoogle() {
    String code =
        "System.out.println(new GoogleHadoopFileSystemConfiguration(job).getOutStreamBufferSize());";

    assertThat(parse(Connector.GCP_3_5_0, "gs://bucket/out", "org.apache.hadoop.fs.gs", code))
        .containsExactly("GoogleHadoopFileSystem", "ManifestCommitterFactory", "8388608");
  }

  @ParameterizedTest
  @EnumSource(names = {"AZURE_3_3_4", "AZURE_3_5_0"})
  void azure(Connector connector) {
    String code =
        "System.out.println(new AbfsConfiguration(job, \"account\").getReadBufferSize());";

    assertThat(parse(connector, "abfs://box@account/out", "org.apache.hadoop.fs.azurebfs", code))
        .containsExactly("AzureBlobFileSystem", "FileOutputCommitterFactory", "4194304");
  }
}
