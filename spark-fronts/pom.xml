<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>heddle-spark-fronts</artifactId>
  <description>Spark's API as it stands before the jars of a Spark home, with the fronts that Spark's libraries call</description>

  <!-- The compiler sees what a JVM will: the copied classes, then Spark's, then the engine's. -->
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark4.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark4.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.heddle</groupId>
      <artifactId>heddle-spark-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- Left out are the seams, which this module replaces, and the stand-ins for Spark's classes. -->
    <resources>
      <resource>
        <directory>../runtime/types/target/classes</directory>
        <excludes>
          <exclude>**/*Internals.class</exclude>
          <exclude>**/package-info.class</exclude>
          <exclude>org/apache/spark/SparkException*</exclude>
          <exclude>org/apache/spark/SparkThrowable*</exclude>
          <exclude>org/apache/spark/resource/</exclude>
          <exclude>org/apache/spark/serializer/</exclude>
        </excludes>
      </resource>
      <resource>
        <directory>../spark-api/target/classes</directory>
        <excludes>
          <exclude>**/*Internals.class</exclude>
          <exclude>**/package-info.class</exclude>
          <exclude>dev/heddle/api/file/PartitionFolders*</exclude>
          <exclude>dev/heddle/api/file/Session*</exclude>
          <exclude>org/apache/spark/RangePartitioner$.class</exclude>
          <exclude>org/apache/spark/ReadOnlySparkConf*</exclude>
          <exclude>org/apache/spark/SparkConf*</exclude>
          <exclude>org/apache/spark/package$.class</exclude>
          <exclude>org/apache/spark/internal/</exclude>
          <exclude>org/apache/spark/scheduler/SparkListenerEvent.class</exclude>
          <exclude>org/apache/spark/security/</exclude>
          <exclude>org/apache/spark/serializer/</exclude>
          <exclude>org/apache/spark/shuffle/checksum/</exclude>
          <exclude>org/apache/spark/sql/</exclude>
          <exclude>org/apache/spark/util/HeapWalk*</exclude>
          <exclude>org/apache/spark/util/SerializableConfiguration*</exclude>
          <exclude>org/apache/spark/util/SizeEstimator*</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
