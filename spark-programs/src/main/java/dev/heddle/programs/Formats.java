package dev.heddle.programs;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.avro.AvroParquetInputFormat;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * Turns text into Avro, and that into Parquet, and sums it. Arguments: the text, and a directory.
 */
public final class Formats {
  private static final Schema WORD =
      SchemaBuilder.record("Word")
          .fields()
          .requiredString("text")
          .requiredInt("length")
          .endRecord();

  private Formats() {}

  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws IOException {
    SparkSession session =
        SparkSession.builder()
            .appName("formats")
            .config("spark.default.parallelism", 3)
            .getOrCreate();
    JavaSparkContext context = new JavaSparkContext(session.sparkContext());
    Job job = Job.getInstance(context.hadoopConfiguration());
    AvroJob.setOutputKeySchema(job, WORD);
    AvroParquetOutputFormat.setSchema(job, WORD);
    AvroParquetOutputFormat.setCompression(job, CompressionCodecName.SNAPPY);
    Configuration configuration = job.getConfiguration();
    session
        .read()
        .textFile(args[0])
        .javaRDD()
        .mapToPair(
            word ->
                new Tuple2<>(
                    new AvroKey<GenericRecord>(
                        new GenericRecordBuilder(WORD)
                            .set("text", word)
                            .set("length", word.length())
                            .build()),
                    NullWritable.get()))
        .saveAsNewAPIHadoopFile(
            args[1] + "/avro",
            AvroKey.class,
            NullWritable.class,
            AvroKeyOutputFormat.class,
            configuration);
    Class<AvroKeyInputFormat<GenericRecord>> avro =
        (Class<AvroKeyInputFormat<GenericRecord>>) (Class<?>) AvroKeyInputFormat.class;
    context
        .newAPIHadoopFile(
            args[1] + "/avro",
            avro,
            (Class<AvroKey<GenericRecord>>) (Class<?>) AvroKey.class,
            NullWritable.class,
            configuration)
        .mapToPair(row -> new Tuple2<Void, GenericRecord>(null, row._1().datum()))
        .saveAsNewAPIHadoopFile(
            args[1] + "/parquet",
            Void.class,
            GenericRecord.class,
            AvroParquetOutputFormat.class,
            configuration);
    Class<AvroParquetInputFormat<GenericRecord>> parquet =
        (Class<AvroParquetInputFormat<GenericRecord>>) (Class<?>) AvroParquetInputFormat.class;
    Report.show(
        "lengths",
        () ->
            context
                .newAPIHadoopFile(
                    args[1] + "/parquet", parquet, Void.class, GenericRecord.class, configuration)
                .mapToPair(
                    row ->
                        new Tuple2<>(
                            row._2().get("text").toString(), (Integer) row._2().get("length")))
                .reduceByKey(Integer::sum)
                .collectAsMap());
    session.stop();
  }
}
