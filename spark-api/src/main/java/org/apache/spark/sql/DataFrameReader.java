package org.apache.spark.sql;

import dev.heddle.api.file.SessionText;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import scala.collection.immutable.Seq;

/** Reads text, and nothing else. */
public class DataFrameReader {
  private final SparkSession session;

  DataFrameReader(SparkSession session) {
    this.session = session;
  }

  public Dataset<String> textFile(String path) {
    return textFile(new String[] {path});
  }

  public Dataset<String> textFile(Seq<String> paths) {
    return textFile(ScalaCollections.toJava(paths).toArray(String[]::new));
  }

  /** Lists the files at once. */
  public Dataset<String> textFile(String... paths) {
    SessionText text = new SessionText(session.sparkContext(), session.settings(), List.of(paths));
    return new Dataset<>(() -> text.lines(session.settings()));
  }
}
