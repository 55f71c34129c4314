package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A cluster with Kerberos and ACLs, whose masters are high-availability pairs and whose scheduler
 * grants on heartbeats.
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
        .flags("--deploy-mode", mode, "--driver-java-options", realm, "--num-executors", 1)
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

  private Submit withProvider(String mode) throws IOException {
    Path services = Files.createDirectories(directory.resolve("provider/META-INF/services"));
    Files.writeString(
        services.resolve("org.apache.spark.security.HadoopDelegationTokenProvider"),
        SecurePrograms.Provider.class.getName());
    return withKeytab(mode)
        .flags(
            "--jars", Jars.pack(directory.resolve("provider"), directory.resolve(mode + ".jar")));
  }

  private static Result fetching(String user, String address, String token) {
    return withTicket(user, "client").run(SecurePrograms.Fetch.class, address, token);
  }

  private static String fetch(String user, String address, String token) {
    Result result = fetching(user, address, token);
    assertThat(result.succeeded()).startsWith("200");
    return result.stdout();
  }

  private static Matcher linkOf(Running running) {
    Matcher link =
        Pattern.compile("UI: (\\S+)#token=(\\w+)").matcher(running.awaitError("#token=").errors());
    assertThat(link.find()).isTrue();
    return link;
  }

  @Test
  void aKeytabRunsAJobAndOnlyTheDriverHoldsItsPowers() throws IOException {
    Result result = withProvider("cluster").run(SecurePrograms.Identity.class, "keytab");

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
  void everyFileSystemInUseGivesAToken() {
    assertThat(
            withTicket("bob", "cluster")
                .conf("spark.hadoop.fs.other.impl", SecurePrograms.OtherFileSystem.class.getName())
                .conf("spark.kerberos.access.hadoopFileSystems", "other://near/data,other://far")
                .conf("spark.yarn.kerberos.renewal.excludeHadoopFileSystems", "other://far")
                .run(SecurePrograms.Identity.class, "others")
                .succeeded())
        .contains("task tokens [HDFS_DELEGATION_TOKEN, far-unrenewed, near]");
  }

  @Test
  @Tag("slow")
  void withAKeytabAJobOutlivesItsFirstToken() throws IOException {
    try (Running inCluster =
            withProvider("cluster").start(SecurePrograms.Outlive.class, "cluster");
        Running inClient = withProvider("client").start(SecurePrograms.Outlive.class, "client")) {
      for (Running running : List.of(inCluster, inClient)) {
        assertThat(running.result().succeeded())
            .containsExactly(
                "read 2 lines after the first token expired",
                "provided anew true true",
                "read 2 lines again");
      }
    }
  }

  @Test
  @Tag("slow")
  void jobsRunOnWhenBothMastersFailOver() throws Exception {
    String gate = directory.resolve("gate").toString();
    try (Running inCluster = withKeytab("cluster").start(SecurePrograms.Interrupted.class, gate);
        Running inClient = withKeytab("client").start(SecurePrograms.Interrupted.class, gate)) {
      await().atMost(Running.PATIENCE).until(() -> directory.toFile().list().length == 2);

      cluster.failOver();
      Files.createFile(Path.of(gate));

      for (Running running : List.of(inCluster, inClient)) {
        assertThat(running.result().succeeded()).containsExactly("[(a,2), (b,1)]");
        // The second ResourceManager's containers are of a later epoch.
        assertThat(cluster.logDirectories(running.applicationId()))
            .map(logs -> logs.getFileName().toString().split("_\\d{13}")[0])
            .satisfies(epochs -> assertThat(Set.copyOf(epochs)).hasSize(2));
      }
    }
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({"client, 0", "cluster, 1"})
  void noSecretShowsAnywhereEvenAtDebugLevel(String mode, int stagedKeytabs) throws Exception {
    Path site = Files.createDirectory(directory.resolve("conf"));
    Files.writeString(
        site.resolve("log4j2.properties"),
        Files.readString(Cluster.HOME.resolve("conf/log4j2.properties.template"))
            .replaceAll("level = \\w+", "level = debug"));
    Path left = Files.createDirectory(directory.resolve("left"));
    Path secrets = directory.resolve("secrets");
    Path gate = directory.resolve("gate");
    try (Running running =
        withKeytab(mode)
            .environment("SPARK_CONF_DIR", site)
            .environment("SPARK_PRINT_LAUNCH_COMMAND", 1)
            .flags("--verbose", "--num-executors", 2, "--report", left.resolve("report.html"))
            .conf("spark.eventLog.enabled", true)
            .conf("spark.eventLog.compress", false)
            .conf("spark.eventLog.dir", left.toUri())
            .start(SecurePrograms.Secrets.class, secrets.toString(), gate.toString())) {
      String id = running.awaitOutput("keytabs").applicationId();
      SecretSearch search = new SecretSearch(Files.readAllLines(secrets));
      assertThat(search.findsIn(secrets)).isTrue();

      List<ProcessHandle> processes = new ArrayList<>(cluster.processes(id));
      processes.add(running.handle());
      assertThat(processes).hasSizeGreaterThan(2);
      for (ProcessHandle process : processes) {
        for (String file : List.of("cmdline", "environ")) {
          assertThat(search.findsIn(Path.of("/proc/" + process.pid(), file))).as(file).isFalse();
        }
      }
      Matcher link = linkOf(running);
      assertThat(search.findsIn(fetch("alice", link.group(1) + "state", link.group(2)))).isFalse();
      Files.createFile(gate);

      Result result = running.result();
      assertThat(result.succeeded())
          .containsExactly("staging rwx------", "keytabs " + stagedKeytabs);
      assertThat(result.stderr()).contains(" DEBUG ");
      assertThat(search.findsIn(result.stderr())).as("spark-submit's output").isFalse();
      List<File> files = new ArrayList<>(FileUtils.listFiles(left.toFile(), null, true));
      assertThat(files).hasSizeGreaterThan(1);
      for (Path logs : cluster.logDirectories(id)) {
        files.addAll(FileUtils.listFiles(logs.toFile(), null, true));
      }
      assertThat(files).anyMatch(file -> file.getName().equals("launch_container.sh"));
      for (File file : files) {
        assertThat(search.findsIn(file.toPath())).as("%s", file).isFalse();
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
  void accessListsDecideWhoMayLookAndWhoMayKill() {
    try (Running running =
        withTicket("alice", "cluster")
            .conf("spark.modify.acls", "bob")
            .conf("spark.ui.view.acls", "bob")
            .start(Programs.Ending.class, "hang")) {
      String id = running.awaitOutput("sum 6").applicationId();

      String state = linkOf(running).group(1) + "state";
      assertThat(fetch("bob", state, "none")).contains(id);
      assertThat(fetching("carol", state, "none").stdout()).startsWith("403").doesNotContain(id);
      for (Submit viewer : List.of(withKeytab("client"), withTicket("bob", "client"))) {
        assertThat(viewer.flags("--logs", id).run().succeeded()).contains("sum 6");
      }
      Result refused = withTicket("carol", "client").flags("--logs", id).run();
      assertThat(refused.failedWith(1)).contains("carol").hasLineCount(1);
      assertThat(refused.stdout()).doesNotContain("sum 6");

      assertThat(withTicket("carol", "client").flags("--kill", id).run().failedWith(1))
          .contains("carol", "MODIFY_APP");
      assertThat(withTicket("bob", "client").flags("--kill", id).run().succeeded())
          .contains("State: KILLED");
      running.result().failedWith(1);
    }
  }
}
