package dev.heddle.integration.stores;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jars of one release of a connector, which the build has copied. */
enum Connector {
  /** With the few modules of the SDK that it needs. Only this one is there without -Pfull. */
  AWS_3_3_4_MODULES("aws-3.3.4", "aws-sdk-modules"),
  AWS_3_3_4("aws-3.3.4", "aws-sdk-bundle"),
  AWS_3_5_0("aws-3.5.0"),
  AZURE_3_3_4("azure-3.3.4"),
  AZURE_3_5_0("azure-3.5.0"),
  GCP_3_5_0("gcp-3.5.0"),
  GOOGLE_2("google-2"),
  GOOGLE_4("google-4");

  static final Path COPIED = Path.of("target/connectors").toAbsolutePath();

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<String> directories;

  Connector(String... directories) {
    this.directories = List.of(directories);
  }

  List<Path> jars() {
    return directories.stream()
        .flatMap(directory -> Stream.of(COPIED.resolve(directory).toFile().listFiles()))
        .map(jar -> jar.toPath())
        .toList();
  }

  /** As {@code --jars} takes them. */
  String list() {
    return jars().stream().map(Path::toString).collect(Collectors.joining(","));
  }

  void linkInto(Path directory) throws IOException {
    for (Path jar : jars()) {
      Files.createSymbolicLink(directory.resolve(jar.getFileName()), jar);
    }
  }
}
