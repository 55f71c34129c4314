/**
 * Carries functions and collections between Scala and Java, with only those members of Scala's
 * library that 2.12 and 2.13 share.
 */
@NullMarked
package dev.heddle.types.bridge;

import org.jspecify.annotations.NullMarked;
