/** How Heddle's JVMs start and end. */
@NullMarked
package dev.heddle.bootstrap.jvm;

import org.jspecify.annotations.NullMarked;
