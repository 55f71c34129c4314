package dev.heddle.yarn.staging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TidyingTest {
  @TempDir Path home;

  @Test
  void anArchiveThatIsClaimedMeanwhileComesBack() throws Exception {
    Path unused = oldArchive();
    Path claimedLate = oldArchive();
    Path ofTheLive = oldArchive();
    Path own = stage("application_1_0002");
    stage("application_1_0001", ofTheLive.getFileName().toString());
    List<String> asked = new ArrayList<>();

    new Tidying(
            Staging.at(new URI("file", own.toString(), null), new Configuration()),
            id -> {
              // By now the staging directories have been listed, and this one was not among them.
              stage("application_1_0003", claimedLate.getFileName().toString());
              asked.add(id.toString());
              return Tidying.Fate.LIVE;
            })
        .tidy();

    assertThat(unused).doesNotExist();
    assertThat(claimedLate).hasContent("jars");
    assertThat(ofTheLive).hasContent("jars");
    assertThat(own).isDirectoryNotContaining("glob:**.tar");
    assertThat(asked).containsExactly("application_1_0001");
  }

  private Path oldArchive() throws IOException {
    Path cache = Files.createDirectories(home.resolve(".heddle"));
    Path archive = Files.writeString(cache.resolve("heddle-" + UUID.randomUUID() + ".tar"), "jars");
    return Files.setLastModifiedTime(archive, FileTime.fromMillis(0));
  }

  private Path stage(String applicationId, String... archives) throws IOException {
    Path directory = home.resolve(".sparkStaging").resolve(applicationId);
    Files.createDirectories(directory.resolve(Claim.name(archives)));
    return directory;
  }
}
