/** Programs that are compiled against Apache Spark, for tests to run on both engines. */
@NullUnmarked
package dev.heddle.programs;

import org.jspecify.annotations.NullUnmarked;
