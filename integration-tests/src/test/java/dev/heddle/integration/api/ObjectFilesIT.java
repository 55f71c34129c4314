package dev.heddle.integration.api;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each engine reads the object files that the other has written of Scala's records. */
@Tag("slow")
class ObjectFilesIT {
  private static final String PROGRAM = "dev.heddle.scalaprograms.ObjectExchange";

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void areExchangedInBothDirections(Release release) throws Exception {
    Submit.local().jar(release.scalaPrograms()).run(PROGRAM, folder("first")).succeeded();
    Result spark =
        Engines.startSpark(release, directory, PROGRAM, folder("spark"), folder("first")).call();
    Result heddle =
        Submit.local().jar(release.scalaPrograms()).run(PROGRAM, folder("second"), folder("spark"));
    Engines.assertSameLines(heddle, spark);
  }

  private String folder(String name) {
    return directory.resolve(name).toString();
  }
}
