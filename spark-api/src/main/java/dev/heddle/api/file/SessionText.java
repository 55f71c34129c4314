package dev.heddle.api.file;

import dev.heddle.api.context.HadoopAccess;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.bootstrap.settings.FileSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.hadoop.Compression;
import dev.heddle.dataflow.hadoop.InputNode.Listed;
import dev.heddle.dataflow.hadoop.InputSetup;
import dev.heddle.dataflow.hadoop.PackedTextNode;
import dev.heddle.dataflow.hadoop.PackedTextNode.Piece;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;

/** Text that a session has listed. It is cut into partitions when its RDD is asked for. */
public final class SessionText {
  private static final int PREFERRED_HOSTS = 3;

  private record Located(Piece piece, LocatedFileStatus file) {}

  private final SparkContext context;
  private final List<String> paths;
  private final List<LocatedFileStatus> files;

  public SessionText(SparkContext context, Settings settings, List<String> paths) {
    this.context = context;
    this.paths = paths;
    try {
      this.files = new SessionFiles(settings, configuration(settings)).list(paths);
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Hadoop sees all of a session's settings, with no prefix needed. */
  private JobConf configuration(Settings settings) {
    JobConf job = context.running().hadoop().newJob();
    settings.asMap().forEach(job::set);
    return job;
  }

  public RDD<String> lines(Settings settings) {
    JobConf job = configuration(settings);
    long opening = settings.get(FileSettings.SESSION_OPENING_BYTES);
    int fewest =
        settings
            .find(FileSettings.SESSION_FEWEST_PARTITIONS)
            .or(() -> settings.find(FileSettings.SESSION_PARALLELISM))
            .orElseGet(context::defaultParallelism);
    long share = files.stream().mapToLong(file -> file.getLen() + opening).sum() / fewest;
    long limit =
        Math.min(settings.get(FileSettings.SESSION_PARTITION_BYTES), Math.max(opening, share));
    List<Located> pieces = cut(Math.max(1, limit), new CompressionCodecFactory(job));
    List<List<Located>> partitions = pack(pieces, limit, opening);
    int most = settings.find(FileSettings.SESSION_MOST_PARTITIONS).orElse(Integer.MAX_VALUE);
    if (partitions.size() > most) {
      long weight = pieces.stream().mapToLong(each -> each.piece().length() + opening).sum();
      partitions = pack(pieces, (weight + most - 1) / most, opening);
    }
    HadoopAccess hadoop = context.running().hadoop();
    InputSetup setup = InputSetup.fixed(settings, hadoop.publish(job));
    Node<String> lines =
        new PackedTextNode(setup, partitions.stream().map(SessionText::listed).toList());
    return new Step.MapPartitionsRDD<>(
            Recipe.source(context, ScalaCollections.tag(String.class), () -> lines))
        .setName(String.join(",", paths));
  }

  /** The longest pieces come first. */
  private List<Located> cut(long limit, CompressionCodecFactory codecs) {
    List<Located> pieces = new ArrayList<>();
    for (LocatedFileStatus file : files) {
      Compression compression = Compression.of(file.getPath(), codecs);
      long step = compression.canBeSplit() ? limit : file.getLen();
      for (long start = 0; start < file.getLen(); start += step) {
        long length = Math.min(step, file.getLen() - start);
        pieces.add(
            new Located(new Piece(file.getPath().toString(), start, length, compression), file));
      }
    }
    pieces.sort(Comparator.comparingLong(each -> -each.piece().length()));
    return pieces;
  }

  private static List<List<Located>> pack(List<Located> pieces, long limit, long opening) {
    List<List<Located>> partitions = new ArrayList<>();
    long weight = 0;
    for (Located each : pieces) {
      if (partitions.isEmpty() || weight + each.piece().length() > limit) {
        partitions.add(new ArrayList<>());
        weight = 0;
      }
      partitions.get(partitions.size() - 1).add(each);
      weight += each.piece().length() + opening;
    }
    return partitions;
  }

  /** A partition prefers the hosts that store the most of it. */
  private static Listed<Piece[]> listed(List<Located> partition) {
    Map<String, Long> stored = new HashMap<>();
    for (Located each : partition) {
      Piece piece = each.piece();
      for (BlockLocation block : each.file().getBlockLocations()) {
        long overlap =
            Math.min(piece.start() + piece.length(), block.getOffset() + block.getLength())
                - Math.max(piece.start(), block.getOffset());
        for (String host : overlap > 0 ? hosts(block) : new String[0]) {
          stored.merge(host, overlap, Long::sum);
        }
      }
    }
    return new Listed<>(
        partition.stream().map(Located::piece).toArray(Piece[]::new),
        stored.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(PREFERRED_HOSTS)
            .map(Map.Entry::getKey)
            .toArray(String[]::new));
  }

  private static String[] hosts(BlockLocation block) {
    try {
      return block.getHosts();
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }
}
