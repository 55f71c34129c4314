/**
 * Scala programs link to three methods {@code JavaSparkContext.union(Seq)} that differ only in
 * their return types, which Java cannot declare. So two of them are bridge methods that javac
 * generates in superclasses. That compiles only if the method which a bridge overrides is
 * package-private, so each needs a package of its own.
 *
 * <p>The compiler accepts Scala's {@code Seq} as a bound only in its raw form.
 */
@NullMarked
package dev.heddle.api.union;

import org.jspecify.annotations.NullMarked;
