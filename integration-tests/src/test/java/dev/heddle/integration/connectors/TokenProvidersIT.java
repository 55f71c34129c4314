package dev.heddle.integration.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.submit.SecurePrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under Kerberos, a Spark home's own providers fetch the tokens of Hive and of HBase. */
@Tag("slow")
class TokenProvidersIT {
  /** The two classes of HBase's client that Spark's provider calls. */
  private static final Map<String, String> HBASE =
      Map.of(
          "org.apache.hadoop.hbase.HBaseConfiguration",
          """
          package org.apache.hadoop.hbase;
          import org.apache.hadoop.conf.Configuration;
          public class HBaseConfiguration {
            public static Configuration create(Configuration given) { return given; }
          }
          """,
          "org.apache.hadoop.hbase.security.token.TokenUtil",
          """
          package org.apache.hadoop.hbase.security.token;
          import org.apache.hadoop.io.Text;
          import org.apache.hadoop.security.token.Token;
          public class TokenUtil {
            public static Token<?> obtainToken(org.apache.hadoop.conf.Configuration given) {
              byte[] id = java.util.UUID.randomUUID().toString().getBytes();
              return new Token<>(id, id, new Text("HBASE_AUTH_TOKEN"), new Text("hbase"));
            }
          }
          """);

  private static final String PRINCIPAL = "hadoop/localhost@EXAMPLE.COM";

  private static Cluster cluster;
  private static Metastore metastore;
  private static Path hbase;

  @TempDir Path directory;

  @BeforeAll
  static void startServers(@TempDir Path shared) throws Exception {
    cluster = Cluster.startSecure();
    hbase = Jars.compile(shared.resolve("hbase.jar"), HBASE);
    metastore =
        Metastore.start(
            shared.resolve("metastore"),
            Map.of("hadoop.security.authentication", "kerberos"),
            cluster.kerberosFile("krb5.conf").toString(),
            cluster.kerberosFile("services.keytab").toString(),
            PRINCIPAL);
  }

  @AfterAll
  static void stopServers() throws Exception {
    try (Metastore closing = metastore) {
      cluster.stop();
    }
  }

  private static Submit inClusterMode(String tickets) {
    String realm = "-Djava.security.krb5.conf=" + cluster.kerberosFile("krb5.conf");
    return Submit.on(cluster)
        .flags("--deploy-mode", "cluster", "--driver-java-options", realm, "--jars", hbase)
        .flags("--num-executors", 1)
        .conf("spark.executor.extraJavaOptions", realm)
        .conf("spark.hadoop.hbase.security.authentication", "kerberos")
        .environment("SPARK_SUBMIT_OPTS", realm)
        .environment("KRB5CCNAME", cluster.kerberosFile(tickets));
  }

  private Result run(Release release, Submit submit, Object... arguments) throws IOException {
    Comparison comparison = new Comparison(release, directory);
    Path place = comparison.placeOf("heddle");
    Metastore.writeSite(
        place.resolve("conf/hive-site.xml"),
        Map.of(
            "hive.metastore.sasl.enabled",
            "true",
            "hive.metastore.kerberos.principal",
            PRINCIPAL,
            "hive.exec.scratchdir",
            place.resolve("scratch").toUri().toString()));
    submit.conf("spark.hive.metastore.uris", metastore.uri());
    try (Running running = comparison.start(submit, "heddle", "Tokens", arguments)) {
      return running.result();
    }
  }

  @Test
  void aDriverWithoutATicketReachesTheMetastoreByItsToken() throws IOException {
    assertThat(run(Release.SPARK_3, inClusterMode("bob.tickets")).succeeded())
        .containsExactly(
            "tokens: [HBASE_AUTH_TOKEN HDFS_DELEGATION_TOKEN HIVE_DELEGATION_TOKEN]",
            "metastore: {(default)}");
  }

  /** As on Spark, a driver with a keytab needs no token of Hive's. */
  @Test
  void aDriverWithAKeytabReplacesTheTokens() throws IOException {
    Submit submit =
        inClusterMode("absent.tickets")
            .flags("--principal", "alice", "--keytab", cluster.kerberosFile("alice.keytab"))
            .conf("spark.security.credentials.renewalRatio", 0.1);
    assertThat(run(Release.SPARK_4, submit, "wait").succeeded())
        .containsExactly(
            "tokens: [HBASE_AUTH_TOKEN HDFS_DELEGATION_TOKEN]",
            "metastore: {(default)}",
            "replaced");
  }

  @Test
  void aProgramThatUsesOnlyRddsGetsHbasesToken() {
    Submit submit = inClusterMode("bob.tickets").environment("SPARK_HOME", Release.SPARK_4.home());
    assertThat(submit.run(SecurePrograms.Identity.class, "hbase").succeeded())
        .contains("task tokens [HBASE_AUTH_TOKEN, HDFS_DELEGATION_TOKEN]");
  }
}
