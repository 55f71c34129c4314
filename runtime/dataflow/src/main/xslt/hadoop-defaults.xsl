<?xml version="1.0" encoding="UTF-8"?>
<!--
  Makes Heddle's core-default.xml and mapred-default.xml from Hadoop's. Those suit only the
  connectors of their own release, and applications bring older ones. Where a default is left out,
  each connector applies its own.
-->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:strip-space elements="configuration property"/>

  <xsl:template match="@* | * | /comment()">
    <xsl:copy><xsl:apply-templates select="@* | node()"/></xsl:copy>
  </xsl:template>

  <!-- Hadoop would parse these for every configuration, and keeps none. -->
  <xsl:template match="description"/>

  <!-- These have units, such as 60s, which hadoop-aws 3.3 cannot read. -->
  <xsl:template match="property[name = 'fs.s3a.connection.establish.timeout'
      or name = 'fs.s3a.connection.timeout'
      or name = 'fs.s3a.multipart.purge.age'
      or name = 'fs.s3a.threads.keepalivetime']"/>

  <!-- Newer connectors know the provider of the first AWS SDK by its name, and use the second's. -->
  <xsl:template match="property[name = 'fs.s3a.aws.credentials.provider']/value/text()">
    <xsl:variable name="second" select="'software.amazon.awssdk.auth.credentials.'"/>
    <xsl:value-of select="concat(substring-before(., $second), 'com.amazonaws.auth.', substring-after(., $second))"/>
  </xsl:template>

  <!-- These are for hadoop-gcp. Google's connector has other classes, and other forms of values. -->
  <xsl:template match="property[starts-with(name, 'fs.gs.')]"/>

  <!-- hadoop-azure 3.3.4 lacks this factory. -->
  <xsl:template match="property[name = 'mapreduce.outputcommitter.factory.scheme.abfs']"/>
</xsl:stylesheet>
