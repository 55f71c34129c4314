/** Chooses the Scala version that an application runs with. */
@NullMarked
package dev.heddle.yarn.version;

import org.jspecify.annotations.NullMarked;
