/** The events that Spark's libraries post, and the store in which SQL keeps its queries. */
@NullMarked
package dev.heddle.fronts.events;

import org.jspecify.annotations.NullMarked;
