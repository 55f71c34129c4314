/** What a SparkContext is made of. */
@NullMarked
package dev.heddle.api.context;

import org.jspecify.annotations.NullMarked;
