package dev.heddle.driver.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadsTest {
  @Test
  void filesWithOneNameAtTwoLocationsStayApart(@TempDir Path directory) throws IOException {
    for (String team : List.of("sales", "billing")) {
      Path source = Files.createDirectory(directory.resolve(team)).resolve("rules.txt");
      Files.writeString(source, team);
      Resource resource = new Resource(Resource.Kind.FILE, source.toUri(), "rules.txt");

      Path copy = Downloads.ofFileSystem(resource, new Settings(Map.of()));

      assertThat(copy).hasFileName("rules.txt").hasContent(team);
    }
  }
}
