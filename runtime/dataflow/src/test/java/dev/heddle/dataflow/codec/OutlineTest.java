package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A JVM whose class has been edited reads what another wrote. */
class OutlineTest {
  @TempDir Path scratch;

  private URLClassLoader compile(String declaration) throws IOException {
    Path directory = Files.createTempDirectory(scratch, "classes");
    Path source =
        Files.writeString(
            directory.resolve("Item.java"),
            "import java.io.*; class Base implements Serializable {} "
                + declaration.replace("UID", "static final long serialVersionUID = 1;"));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {directory.toUri().toURL()});
  }

  /** Describes the copy of an instance whose fields, or components, count from 1. */
  private String copy(String before, String after, boolean kryo) throws Exception {
    try (URLClassLoader earlier = compile(before);
        URLClassLoader later = compile(after)) {
      Class<?> type = earlier.loadClass("Item");
      Constructor<?> constructor = type.getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      Object item =
          type.isEnum()
              ? type.getEnumConstants()[1]
              : constructor.newInstance(type.isRecord() ? new Object[] {1, 2} : new Object[0]);
      KryoSettings settings = new KryoSettings(List.of(), List.of(), true, false);
      Object copy =
          (kryo ? new Codec(later, settings) : new Codec(later))
              .decode((kryo ? new Codec(earlier, settings) : new Codec(earlier)).encode(item));
      return type.isEnum()
          ? copy.toString()
          : Reflection.declaredFields(copy.getClass()).stream()
              .map(field -> field.getName() + new Slot(field).get(copy))
              .collect(Collectors.joining(" "));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class Item extends Base { int b = 1; long c = 2; } | class Item extends Base { long c; int b; transient int a; } | a0 b1 c2
          class Item extends Base { UID int b = 1, c = 2; }  | class Item extends Base { UID int a, b; } | a0 b1
          record Item(int a, int b) implements Serializable {} | record Item(int b, int a) implements Serializable {} | a1 b2
          record Item(int a, int b) implements Serializable {} | record Item(int b, long c) implements Serializable {} | b2 c0
          enum Item { A, B } | enum Item { A, C, B } | B
          class Item extends java.util.Random { UID int b = 1; } | class Item extends java.util.Random { UID int a, b; private void readObject(ObjectInputStream in) throws Exception { var got = in.readFields(); a = got.get("a", 7); b = got.get("b", 7); } } | a7 b1
          """)
  void aCompatibleClassIsReadByName(String before, String after, String expected) throws Exception {
    assertThat(copy(before, after, false)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class Item extends Base { int b; }     | class Item extends Base { int a, b; }   | false
          class Item extends Base { UID int b; } | class Item extends Base { UID long b; } | false
          class Item extends Base {} | class Item extends Base { private void readObject(ObjectInputStream in) {} } | false
          enum Item { A, B }                     | enum Item { A, C }                      | false
          class Item extends Base { UID int b; } | class Item extends Base { UID int a; }  | true
          enum Item { A, B }                     | enum Item { A, C, B }                   | true
          """)
  void anyOtherIsRefused(String before, String after, boolean kryo) {
    assertThatThrownBy(() -> copy(before, after, kryo))
        .hasMessageStartingWith("Item; ")
        .hasMessageContaining("in this JVM");
  }
}
