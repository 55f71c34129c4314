/** What a context of Spark's chooses for Hadoop's connectors. */
@NullMarked
package dev.heddle.fronts.hadoop;

import org.jspecify.annotations.NullMarked;
