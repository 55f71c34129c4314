package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A cluster with Kerberos and ACLs, whose masters are the second of a high-availability pair and
 * whose scheduler grants on heartbeats.
 */
class SecureClusterIT {
  private static Cluster cluster;

  @TempDir Path directory;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = Cluster.startSecure();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.stop();
  }

  private static Submit anonymous(String mode) {
    String realm = "-Djava.security.krb5.conf=" + cluster.kerberosFile("krb5.conf");
    return Submit.on(cluster)
        .flags("--deploy-mode", mode, "--driver-java-options", realm)
        .conf("spark.executor.extraJavaOptions", realm)
        .conf("spark.yarn.am.extraJavaOptions", realm)
        .environment("SPARK_SUBMIT_OPTS", realm)
        .environment("KRB5CCNAME", cluster.kerberosFile("absent.tickets"));
  }

  private static Submit withTicket(String user, String mode) {
    return anonymous(mode).environment("KRB5CCNAME", cluster.kerberosFile(user + ".tickets"));
  }

  private static Submit withKeytab(String mode) {
    return anonymous(mode)
        .flags("--principal", "alice", "--keytab", cluster.kerberosFile("alice.keytab"));
  }

  @Test
  void aKeytabRunsAJobAndOnlyTheDriverHoldsItsPowers() throws IOException {
    Path services = Files.createDirectories(directory.resolve("provider/META-INF/services"));
    Files.writeString(
        services.resolve("org.apache.spark.security.HadoopDelegationTokenProvider"),
        SecurePrograms.Provider.class.getName());

    Result result =
        withKeytab("cluster")
            .flags(
                "--jars",
                Jars.pack(directory.resolve("provider"), directory.resolve("provider.jar")))
            .run(SecurePrograms.Identity.class, "keytab");

    assertThat(result.succeeded())
        .containsExactly(
            "owner alice",
            "task tokens [HDFS_DELEGATION_TOKEN, PROVIDED]",
            "task sees keytab false",
            "driver speaks TLS true");
    assertThat(result.stderr()).doesNotContain("WARN");
    assertThat(anonymous("cluster").run(Programs.Echo.class).failedWith(1)).contains("Run kinit");
  }

  @Test
  @Tag("slow")
  void aTicketAProxyUserOrAWorkflowsTokensEachRunAJob() {
    assertThat(withTicket("bob", "client").run(SecurePrograms.Identity.class, "ticket").succeeded())
        .contains("owner bob", "driver speaks TLS true");
    assertThat(
            withTicket("gateway", "cluster")
                .flags("--proxy-user", "carol")
                .run(SecurePrograms.Identity.class, "/user/carol/proxy")
                .succeeded())
        .contains("owner carol");

    Path tokens = directory.resolve("tokens");
    withTicket("bob", "client").run(SecurePrograms.SaveTokens.class, tokens.toString()).succeeded();
    assertThat(
            anonymous("cluster")
                .environment("HADOOP_TOKEN_FILE_LOCATION", tokens)
                .conf("spark.yarn.stagingDir", "/user/bob")
                .run(SecurePrograms.Identity.class, "/user/bob/tokens")
                .succeeded())
        .contains("owner bob");
  }

  @Test
  @Tag("slow")
  void withAKeytabAJobOutlivesItsFirstToken() {
    Submit managed = withKeytab("client").conf("spark.yarn.unmanagedAM.enabled", false);
    try (Running inCluster = withKeytab("cluster").start(SecurePrograms.Outlive.class, "cluster");
        Running inClient = withKeytab("client").start(SecurePrograms.Outlive.class, "client");
        Running throughAgent = managed.start(SecurePrograms.Outlive.class, "managed")) {
      for (Running running : List.of(inCluster, inClient, throughAgent)) {
        assertThat(running.result().succeeded())
            .containsExactly("read 2 lines after the first token expired");
      }
    }
  }

  @Test
  @Tag("slow")
  void aProgramsExitStatusIsReported() {
    Result result = withKeytab("cluster").run(Programs.Ending.class, "exit", "3");

    result.failedWith(3);
    assertThat(result.stdout()).containsOnlyOnce("sum 6");
  }

  @Test
  @Tag("slow")
  void accessListsReachYarn() {
    try (Running running =
        withTicket("alice", "cluster")
            .conf("spark.modify.acls", "bob")
            .start(Programs.Ending.class, "hang")) {
      String id = running.awaitOutput("sum 6").applicationId();

      assertThat(withTicket("carol", "client").flags("--kill", id).run().failedWith(1))
          .contains("carol", "MODIFY_APP");
      assertThat(withTicket("bob", "client").flags("--kill", id).run().succeeded())
          .contains("State: KILLED");
      running.result().failedWith(1);
    }
  }
}
