/** What the build runs to prepare a Heddle home. */
@NullMarked
package dev.heddle.distribution;

import org.jspecify.annotations.NullMarked;
