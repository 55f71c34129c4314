/** An embedded YARN and HDFS, for the demo, the tests and trying jars. */
@NullMarked
package dev.heddle.cluster;

import org.jspecify.annotations.NullMarked;
