package dev.heddle.programs;

import static dev.heddle.programs.Folder.lines;
import static dev.heddle.programs.Folder.orFailure;
import static dev.heddle.programs.Folder.partitions;
import static dev.heddle.programs.Report.show;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** The part of {@link FileCases} that reads through a session. */
record SessionCases(Folder folder, SparkSession session) {
  private static final String FILES = "spark.sql.files.";

  static void run(Folder folder, SparkContext context) throws IOException {
    SessionCases cases = new SessionCases(folder, SparkSession.builder().getOrCreate());
    cases.listing();
    cases.partitionFolders();
    FileCases.SUFFIXES.forEach(suffix -> cases.showRead("codecs/a." + suffix));
    List.of("bytes/noise", "bytes/marked", "bytes/mark").forEach(cases::showRead);
    context.hadoopConfiguration().set("textinputformat.record.delimiter", ";");
    cases.showRead("delimited;a");
    cases.damage("ignoreCorruptFiles");
    cases.damage("ignoreMissingFiles");
    cases.splitting();
  }

  /** A builder changes the settings of the session that exists. */
  private static void set(String key, String value) {
    SparkSession.builder().config(key, value).getOrCreate();
  }

  private Dataset<String> open(String names) {
    return session
        .read()
        .textFile(Stream.of(names.split(" ")).map(folder::at).toArray(String[]::new));
  }

  private void showRead(String names) {
    show("session " + names, () -> orFailure(() -> partitions(open(names).javaRDD())));
  }

  private void listing() throws IOException {
    folder.fill("hidden/_in/a", "hidden/.in/bb", "hidden/in._COPYING_/ccc", "hidden/_metadata");
    folder.fill("deep/in/a");
    List.of("flat", "flat/*", "flat/_ccc", "flat/bb._COPYING_", "flat/empty", "flat/z*", "absent")
        .forEach(this::showRead);
    List.of("nested", "nested/", "nested/*", "nested nested/in", "deep", "comma/a,b.txt", "odd")
        .forEach(this::showRead);
    List.of("flat/a flat/a", "flat flat/a", "flat flat", "flat/{a,a}", "flat/a absent")
        .forEach(this::showRead);
    List.of("hidden", "hidden/*", "hidden/_in", "hidden/_metadata").forEach(this::showRead);
    show("session, no paths", () -> partitions(session.read().textFile().javaRDD()));
    show("session, early failure", () -> orFailure(() -> open("absent") != null));
    Dataset<String> listed = open("deep/in");
    folder.fill("deep/in/late");
    show("session, added late", () -> partitions(listed.javaRDD()));
  }

  private void partitionFolders() throws IOException {
    for (int day = 1; day <= 9; day++) {
      folder.fill("days/day=" + day + "/a", "days/day=" + day + "/b");
    }
    folder.fill("two/day=1/a", "two/day=2/a", "two/day=3/a", "two/_temporary/0/day=4/a");
    folder.fill("rooted/day=1/a", "rooted/bb", "below/day=1/in/a", "below/day=1/bb");
    folder.fill("mixed/day=1/a", "mixed/other/bb", "names/day=1/a", "names/hour=1/bb");
    folder.fill("depths/day=1/a", "depths/day=2/hour=1/bb", "cases/day=1/a", "cases/DAY=2/bb");
    folder.fill("far/in/day=1/a", "far/in/day=2/bb", "under/_day=1/a", "blank/day=/a");
    folder.fill("levels/y=1/m=1/a", "levels/y=1/m=2/bb", "levels/y=2/m=1/ccc");
    folder.fill("marked/day=1/a", "marked/other/_SUCCESS", "same/a=1/a=2/a");
    List.of("days", "days/*", "days/day=1", "two", "rooted", "below", "mixed", "names", "depths")
        .forEach(this::showRead);
    List.of("cases", "far", "under", "blank", "levels", "levels/y=1", "levels/*", "marked", "same")
        .forEach(this::showRead);
    List.of("two days", "two two", "two flat/a", "two two/day=1").forEach(this::showRead);
    set(FILES + "ignoreInvalidPartitionPaths", "true");
    List.of("mixed", "two far").forEach(this::showRead);
  }

  private void damage(String setting) throws IOException {
    set(FILES + setting, "true");
    List.of("cut", "false flat/a", "absent flat/a").forEach(this::showRead);
    folder.write("going/b", lines(4));
    Dataset<String> going = open("going");
    folder.delete("going/b");
    show("session, deleted", () -> orFailure(() -> partitions(going.javaRDD())));
    set(FILES + setting, "false");
  }

  private void splitting() throws IOException {
    folder.write("large/a.bz2", Folder.compressed(BZip2Codec.class, lines(9000)));
    folder.write("large/b.gz", Folder.compressed(GzipCodec.class, lines(8000)));
    showRead("sized");
    set(FILES + "openCostInBytes", "1k");
    showRead("sized");
    set("spark.sql.leafNodeDefaultParallelism", "5");
    showRead("sized");
    set(FILES + "minPartitionNum", "9");
    showRead("sized");
    set(FILES + "maxPartitionBytes", "10000");
    List.of("sized", "large").forEach(this::showRead);
    set(FILES + "maxPartitionNum", "4");
    showRead("sized");
    set("mapreduce.input.linerecordreader.line.maxlength", "10");
    showRead("flat");
  }
}
