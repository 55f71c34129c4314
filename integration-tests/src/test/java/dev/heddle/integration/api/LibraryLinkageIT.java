package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.yarn.linkage.LibraryLinkage;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The members of the engine that Spark's batch libraries name. */
class LibraryLinkageIT {
  @ParameterizedTest
  @EnumSource
  void everyMemberResolves(Release release) throws IOException {
    SparkHome home = SparkHome.withJarsIn(release.home().resolve("jars")).orElseThrow();

    assertThat(home.jarNames()).anyMatch(jar -> jar.startsWith("spark-sql_"));
    assertThat(
            LibraryLinkage.missingMembers(home, Cluster.HOME.resolve("distribution/target/jars")))
        .isEmpty();
  }

  @Test
  void theDocsListThoseThatAreLeftOut() throws IOException {
    String page = Files.readString(Cluster.HOME.resolve("docs/libraries.md"));

    assertThat(LibraryLinkage.LEFT_OUT).allMatch(member -> page.contains("`" + member + "`"));
  }
}
