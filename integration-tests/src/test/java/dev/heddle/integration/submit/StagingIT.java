package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Staging directories and cached archives are private, and are kept only while needed. */
class StagingIT {
  private static final String USER = System.getProperty("user.name");
  private static final long LONG_AGO = System.currentTimeMillis() - Duration.ofDays(8).toMillis();

  private static final String UNUSED = "heddle-" + new UUID(0, 1) + ".tar";
  private static final String RECENT = "heddle-" + new UUID(0, 2) + ".tar";
  private static final String USERS_OWN = "heddle-jdk.tar";

  private final FileSystem hdfs = Cluster.get().hdfs();

  @Test
  @Tag("slow")
  void theRuntimeCacheIsFilledConcurrentlyAndTrustedOnlyIfPrivate() throws Exception {
    try (Running one = under("/cold", Submit.client()).start(Programs.Ending.class, "return");
        Running other = under("/cold", Submit.cluster()).start(Programs.Ending.class, "return")) {
      one.result().succeeded();
      other.result().succeeded();
    }
    FileStatus[] runtimes = hdfs.globStatus(new Path("/cold/*/.heddle/heddle-*"));
    assertThat(runtimes).hasSize(1);
    assertThat(runtimes[0].getPermission()).hasToString("rw-------");
    Path runtime = runtimes[0].getPath();

    hdfs.setPermission(runtime.getParent(), new FsPermission("777"));
    assertThat(refusal("/cold")).contains(runtime.getParent() + ". ");
    hdfs.setPermission(runtime.getParent(), new FsPermission("700"));
    hdfs.setOwner(runtime, "stranger", null);
    assertThat(refusal("/cold")).contains(runtime.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/.sparkStaging"})
  void aDirectoryThatAnotherUserMadeIsRefused(String below) throws IOException {
    String shared = "/planted" + below.length();
    Path planted = new Path(shared + "/" + USER + below);
    hdfs.mkdirs(planted);
    hdfs.setOwner(planted, "stranger", null);

    assertThat(refusal(shared)).contains(planted + ". ");
  }

  @Tag("slow")
  @Test
  void aLaterSubmissionRemovesWhatNoApplicationNeeds() throws Exception {
    Path staging = new Path("/tidy/" + USER + "/.sparkStaging");
    Path cache = new Path("/tidy/" + USER + "/.heddle");
    // Its configuration is its own, so no other application claims that archive.
    Submit lasting = unwatched().environment("SPARK_CONF_DIR", Cluster.HOME.resolve(".ci"));
    String live = lasting.run(Programs.Ending.class, "hang").applicationId();
    try {
      awaitStart(live);
      String killed = unwatched().run(Programs.Ending.class, "hang").applicationId();
      kill(killed);
      List<String> needed = names(cache);
      assertThat(needed).hasSize(3);
      hdfs.create(new Path(cache, UNUSED)).close();
      hdfs.create(new Path(cache, USERS_OWN)).close();
      for (FileStatus archive : hdfs.listStatus(cache)) {
        hdfs.setTimes(archive.getPath(), LONG_AGO, -1);
      }
      hdfs.create(new Path(cache, RECENT)).close();
      String unknown = live.substring(0, live.lastIndexOf('_'));
      claim(new Path(staging, unknown + "_9001"), LONG_AGO);
      String beingStaged = unknown + "_9002";
      claim(new Path(staging, beingStaged), System.currentTimeMillis());
      String ofAnotherCluster = "application_1_0001";
      claim(new Path(staging, ofAnotherCluster), LONG_AGO);
      String ofSpark = unknown + "_9003";
      hdfs.mkdirs(new Path(staging, ofSpark));
      assertThat(names(staging)).contains(killed);

      try (Running later = under("/tidy", Submit.client()).start(Programs.Ending.class, "hang")) {
        await().atMost(Running.PATIENCE).until(() -> !names(cache).contains(UNUSED));
        later.awaitOutput("sum 6").signal("INT").result();
      }

      assertThat(names(staging))
          .containsExactlyInAnyOrder(live, beingStaged, ofAnotherCluster, ofSpark);
      assertThat(names(cache)).containsAll(needed).contains(RECENT, USERS_OWN);
      assertThat(names(cache)).filteredOn(name -> name.endsWith(".tar")).hasSize(5);
      assertThat(names(cache)).filteredOn(name -> name.endsWith(".used")).hasSize(2);
    } finally {
      kill(live);
    }
    unwatched().run(Programs.Echo.class).succeeded();
    assertThat(names(staging)).doesNotContain(live);
    assertThat(names(cache)).filteredOn(name -> name.endsWith(".tar")).hasSize(4);
  }

  private static Submit under(String stagingDirectory, Submit submit) {
    return submit.conf("spark.yarn.stagingDir", stagingDirectory);
  }

  private static Submit unwatched() {
    return under("/tidy", Submit.cluster())
        .flags("--num-executors", 1)
        .conf("spark.yarn.submit.waitAppCompletion", false);
  }

  /** After this its files' times may change. */
  private static void awaitStart(String id) {
    await().atMost(Running.PATIENCE).until(() -> Cluster.get().processes(id).size() == 2);
  }

  /** As {@code yarn application -kill} does. */
  private static void kill(String id) throws Exception {
    try (YarnClient yarn = Cluster.get().yarn()) {
      yarn.killApplication(ApplicationId.fromString(id));
    }
  }

  private static String refusal(String stagingDirectory) {
    String message =
        under(stagingDirectory, Submit.cluster()).run(Programs.Echo.class).failedWith(1);
    assertThat(message).contains("Another user could have changed");
    return message;
  }

  private void claim(Path directory, long time) throws IOException {
    Path claim = new Path(directory, "heddle+id");
    hdfs.mkdirs(claim);
    hdfs.setTimes(claim, time, -1);
  }

  private List<String> names(Path directory) throws IOException {
    return Arrays.stream(hdfs.listStatus(directory)).map(each -> each.getPath().getName()).toList();
  }
}
