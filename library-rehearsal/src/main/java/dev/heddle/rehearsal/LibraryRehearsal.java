package dev.heddle.rehearsal;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.graphx.Graph;
import org.apache.spark.graphx.GraphLoader;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.classification.LogisticRegression;
import org.apache.spark.ml.classification.RandomForestClassifier;
import org.apache.spark.ml.clustering.KMeans;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.recommendation.ALS;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.storage.StorageLevel;

/**
 * Does a little of what programs do with Spark's libraries, so that share-classes can see which
 * classes they load. It calls only what all the tested releases have. Its argument is a directory
 * to write to.
 */
public final class LibraryRehearsal {
  private static final String ROWS =
      """
      select id, cast(id % 7 as int) user, cast(id % 5 as int) item, cast(id % 2 as double) label,
        concat('w', id % 11) word, cast(id / 3 as decimal(12, 2)) price,
        date_add(date '2020-01-01', cast(id as int)) day, timestamp_seconds(id) moment
      from range(0, 100, 1, 2)""";

  private static final List<String> QUERIES =
      List.of(
          """
          select word, sum(price * (1 - label)), avg(price), count(distinct user), max(day)
          from rows where day >= date '2020-01-01' + interval 3 days and word like 'w%'
            and item in (1, 2, 3) and price between 1 and 30
          group by word having count(*) > 0 order by 2 desc, 1""",
          """
          select /*+ merge(b) */ a.id, case when b.id is null then 0 else year(b.day) end,
            rank() over (partition by a.user order by a.moment)
          from rows a left join rows b on a.id = b.user order by 1 limit 5""",
          """
          with parts as (select id, explode(split(upper(word), '1')) part from rows)
          select substr(part, 1, 1), collect_list(id), round(stddev(id), 2) from parts p
          where exists (select 1 from rows r where r.user = p.id)
            and id not in (select item from rows) or id > (select avg(id) from rows)
          group by 1""");

  private final SparkSession spark = SparkSession.builder().getOrCreate();
  private final String directory;

  private LibraryRehearsal(String directory) {
    this.directory = directory;
  }

  /** A part that fails, as it does in a home without that library, holds up none of the others. */
  public static void main(String[] arguments) {
    LibraryRehearsal rehearsal = new LibraryRehearsal(arguments[0]);
    int status = 0;
    for (Runnable part :
        List.<Runnable>of(
            rehearsal::files, rehearsal::queries, rehearsal::graph, rehearsal::learn)) {
      try {
        part.run();
      } catch (Exception | LinkageError e) {
        e.printStackTrace();
        status = 1;
      }
    }
    rehearsal.spark.stop();
    System.exit(status);
  }

  private void files() {
    Dataset<Row> rows = spark.sql(ROWS);
    for (String format : List.of("parquet", "orc", "json", "csv")) {
      String path = directory + "/" + format;
      rows.write().mode("overwrite").partitionBy("label").format(format).save(path);
      spark.read().format(format).load(path).where("label > 0").show(1);
    }
  }

  private void queries() {
    Dataset<Row> rows = spark.read().parquet(directory + "/parquet");
    rows.createOrReplaceTempView("rows");
    for (String query : QUERIES) {
      spark.sql(query).collectAsList();
    }
    rows.select(functions.col("word"))
        .map((MapFunction<Row, String>) row -> row.getString(0), Encoders.STRING())
        .distinct()
        .cache()
        .count();
    JavaRDD<Row> plain = rows.toJavaRDD();
    spark.createDataFrame(plain, rows.schema()).groupBy("user").count().collectAsList();
  }

  private void graph() {
    String edges = directory + "/edges";
    spark.sql(ROWS).selectExpr("concat(id, ' ', user)").write().text(edges);
    StorageLevel level = StorageLevel.MEMORY_ONLY();
    Graph<Object, Object> graph =
        GraphLoader.edgeListFile(spark.sparkContext(), edges, true, 2, level, level);
    graph.ops().staticPageRank(2, 0.15).vertices().count();
    graph.ops().connectedComponents(2).vertices().count();
    graph.ops().triangleCount().vertices().count();
  }

  private void learn() {
    Dataset<Row> rows = spark.sql(ROWS);
    PipelineStage[] stages = {
      new VectorAssembler().setInputCols(new String[] {"user", "item"}).setOutputCol("features"),
      new LogisticRegression().setMaxIter(2)
    };
    Dataset<Row> features =
        new Pipeline().setStages(stages).fit(rows).transform(rows).select("label", "features");
    new KMeans().setMaxIter(2).fit(features);
    new RandomForestClassifier().setNumTrees(2).setMaxDepth(2).fit(features);
    new ALS().setMaxIter(1).setNumBlocks(2).setRatingCol("label").fit(rows).transform(rows).count();
  }
}
