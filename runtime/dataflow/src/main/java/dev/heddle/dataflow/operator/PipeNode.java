package dev.heddle.dataflow.operator;

import dev.heddle.bootstrap.loading.ApplicationFiles;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The lines that a program prints when it is given a partition's records as lines. */
public final class PipeNode<T> extends Node<String> {
  private static final long serialVersionUID = 1L;

  /**
   * How to run the program.
   *
   * @param ownDirectory whether each task runs it in a new directory of links to the working
   *     directory's files
   * @param bufferSize how many characters of input are written at a time
   */
  public record Command(
      List<String> words,
      Map<String, String> environment,
      boolean ownDirectory,
      int bufferSize,
      String encoding)
      implements Serializable {}

  private final Command command;

  public PipeNode(Node<T> parent, Command command) {
    super(null, parent);
    this.command = command;
  }

  /** The name of the file that the partition comes from, or the empty string. */
  @Override
  protected Object split(int partition) {
    Node<?> source = this;
    while (source.sharesParentSplits()) {
      source = source.parents().get(0);
    }
    return Objects.requireNonNullElse(source.inputFile(partition), "");
  }

  @Override
  protected Iterator<String> compute(int partition, RunningTask task) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(command.words()).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(command.environment());
    String file = receivedSplit(partition, task);
    if (!file.isEmpty()) {
      builder.environment().put("map_input_file", file);
      builder.environment().put("mapreduce_map_input_file", file);
    }
    if (command.ownDirectory()) {
      builder.directory(linkedDirectory(task).toFile());
    }
    Iterator<T> input = this.<T>parent(0).iterator(partition, task);
    return new Subprocess(builder.start(), command, input, task);
  }

  private static Path linkedDirectory(RunningTask task) throws IOException {
    Path directory = Files.createTempDirectory("heddle-pipe-");
    task.atEnd(
        () -> {
          try {
            ApplicationFiles.delete(directory);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    try (Stream<Path> entries = Files.list(Path.of("").toAbsolutePath())) {
      for (Path entry : entries.toList()) {
        Files.createSymbolicLink(directory.resolve(entry.getFileName()), entry);
      }
    }
    return directory;
  }
}
