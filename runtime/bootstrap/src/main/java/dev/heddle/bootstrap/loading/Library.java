package dev.heddle.bootstrap.loading;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the engine's libraries, of which an application may bring a version of its own. Each is
 * known by how the paths of its classes and resources begin.
 */
enum Library {
  ASM("org/objectweb/asm/"),
  AVRO("org/apache/avro/generic/", "org/apache/avro/"),
  COMMONS_CLI("org/apache/commons/cli/"),
  COMMONS_CODEC("org/apache/commons/codec/"),
  COMMONS_COLLECTIONS("org/apache/commons/collections4/"),
  COMMONS_COMPRESS("org/apache/commons/compress/"),
  COMMONS_CONFIGURATION("org/apache/commons/configuration2/"),
  COMMONS_IO("org/apache/commons/io/"),
  COMMONS_LANG("org/apache/commons/lang3/"),
  COMMONS_MATH("org/apache/commons/math3/", "assets/org/apache/commons/math3/"),
  COMMONS_TEXT("org/apache/commons/text/"),
  DNSJAVA("org/xbill/DNS/"),
  GRPC("io/grpc/"),
  GSON("com/google/gson/"),
  GUAVA("com/google/common/", "com/google/thirdparty/"),
  HTTP_COMPONENTS("org/apache/http/", "mozilla/public-suffix-list.txt"),
  IVY("org/apache/ivy/"),
  JACKSON(
      List.of("com/fasterxml/jackson/core/", "com/fasterxml/jackson/databind/"),
      "com/fasterxml/jackson/"),
  JAX_RS("javax/ws/rs/"),
  JETTY_WEBSOCKET("org/eclipse/jetty/websocket/api/"),
  LZ4("net/jpountz/"),
  NETTY("io/netty/", "META-INF/io.netty."),
  PERFMARK("io/perfmark/"),
  PROTOBUF("com/google/protobuf/", "google/protobuf/"),
  RE2J("com/google/re2j/"),
  SNAPPY("org/xerial/snappy/"),
  STREAM_LIB("com/clearspring/"),
  WOODSTOX("com/ctc/wstx/", "org/codehaus/stax2/"),
  ZSTD("com/github/luben/zstd/");

  private static final Library[] ALL = values();

  /** An application that has a file in one of these directories brings the library. */
  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  final List<String> cores;

  /** Paths that are loaded from where the core is. Jackson's annotations are useless without it. */
  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> companions;

  Library(String core, String... companions) {
    this(List.of(core), companions);
  }

  Library(List<String> cores, String... companions) {
    this.cores = cores;
    this.companions = List.of(companions);
  }

  static @Nullable Library of(String path) {
    for (Library library : ALL) {
      if (library.isCore(path) || startsWithAny(path, library.companions)) {
        return library;
      }
    }
    return null;
  }

  boolean isCore(String path) {
    return startsWithAny(path, cores);
  }

  static boolean startsWithAny(String path, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (path.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
