package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A later application, whose class has been edited, reads a stored table of classes. */
class ClassOutlineTest {
  @TempDir Path scratch;

  private URLClassLoader compile(String declaration) throws IOException {
    Path directory = Files.createTempDirectory(scratch, "classes");
    Path source =
        Files.writeString(
            directory.resolve("Item.java"),
            "import java.io.*; class Base implements Serializable {} " + declaration);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {directory.toUri().toURL()});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class Item { int b; long c; } | class Item { long c; int b; transient int a; } | true
          class Item { int b; long c; } | class Item { int a; int b; long c; }           | false
          class Item extends Base {}    | class Item extends Base { private void readObject(ObjectInputStream in) {} } | false
          record Item(int a, int b) {}  | record Item(int b, int a) {}                   | false
          enum Item { A, B }            | enum Item { A, B, C }                          | true
          enum Item { A, B }            | enum Item { A, C, B }                          | false
          """)
  void itIsRefusedOnlyIfItWouldBeMisread(String before, String after, boolean readable)
      throws Exception {
    try (URLClassLoader earlier = compile(before);
        URLClassLoader later = compile(after)) {
      ByteSink table = new ByteSink(0);
      new Codec(earlier).writeOutlinedClasses(List.of(earlier.loadClass("Item")), table);
      ByteSource stored = new ByteSource();
      stored.point(table.array(), 0);
      if (readable) {
        new Codec(later).learnClasses(stored);
        assertThat(stored.position()).isEqualTo(table.size());
      } else {
        assertThatThrownBy(() -> new Codec(later).learnClasses(stored))
            .hasMessageContaining("Item; it has changed since the checkpoint was written");
      }
    }
  }
}
