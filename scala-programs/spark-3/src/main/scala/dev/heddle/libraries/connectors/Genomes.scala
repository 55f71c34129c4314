package dev.heddle.libraries.connectors

import htsjdk.samtools.util.Interval
import htsjdk.samtools.{SAMFileHeader, SAMRecordSetBuilder}
import java.nio.file.{Files, Path}
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.sql.SparkSession
import org.disq_bio.disq._
import scala.collection.JavaConverters._

/** Reads, shuffles and writes alignments and variants with Disq. */
object Genomes extends Program {
  override protected def run(spark: SparkSession, scratch: Path, none: Seq[String]): Unit = {
    val context = new JavaSparkContext(spark.sparkContext)
    val made = new SAMRecordSetBuilder(true, SAMFileHeader.SortOrder.coordinate)
    made.setRandomSeed(1)
    (0 until 2000).foreach(pair =>
      made.addPair(s"read$pair", pair % 2, 1 + pair * 7, 300 + pair * 7)
    )
    val storage = HtsjdkReadsRddStorage.makeDefault(context).splitSize(20000)
    val reads = context.parallelize(made.getRecords.asScala.toList.asJava, 3)
    val bam = s"file:$scratch/reads.bam"
    storage.write(
      new HtsjdkReadsRdd(made.getHeader, reads),
      bam,
      BaiWriteOption.ENABLE,
      SbiWriteOption.ENABLE
    )
    val read = storage.read(bam)
    check("splits")(read.getReads.rdd.mapPartitions(some => Iterator(some.size)).collect())
    check("mates")(read.getReads.rdd.groupBy(_.getReadName).mapValues(_.map(_.getSAMString).toSet))
    check("interval") {
      val wanted =
        new HtsjdkReadsTraversalParameters(List(new Interval("chr1", 500, 600)).asJava, false)
      storage.read(bam, wanted).getReads.collect().asScala.map(_.getSAMString)
    }
    check("as text") {
      storage.write(read, s"file:$scratch/reads.sam")
      storage.read(s"file:$scratch/reads.sam").getReads.rdd.map(_.getSAMString)
    }

    val header = Seq(
      "##fileformat=VCFv4.2",
      "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">",
      "##contig=<ID=chr1,length=100000>",
      "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT sample".replace(' ', '\t')
    )
    val calls = (1 to 500).map(site => s"chr1 ${site * 9} . A C $site PASS . GT 0/${site % 2}")
    Files.write(scratch.resolve("calls.vcf"), (header ++ calls.map(_.replace(' ', '\t'))).asJava)
    val variants = HtsjdkVariantsRddStorage.makeDefault(context).splitSize(5000)
    variants.write(variants.read(s"file:$scratch/calls.vcf"), s"file:$scratch/calls.vcf.bgz")
    check("variants") {
      val shuffled = variants.read(s"file:$scratch/calls.vcf.bgz").getVariants.rdd.repartition(3)
      shuffled.collect().map(call => (call.getStart, call.getGenotype(0).getGenotypeString)).sorted
    }
  }
}
