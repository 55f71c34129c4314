/**
 * Scala programs link to three methods {@code JavaSparkContext.union(Seq)} that differ only in
 * their results, which Java cannot declare. So two are bridges in superclasses. The compiler allows
 * that if what a bridge stands for is private to a package, so each needs a package of its own.
 *
 * <p>The compiler accepts Scala's sequence only raw as a bound.
 */
@NullMarked
package dev.heddle.api.union;

import org.jspecify.annotations.NullMarked;
