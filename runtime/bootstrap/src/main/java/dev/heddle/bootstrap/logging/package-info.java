/** Log4j 2, quiet by default and started only when needed. */
@NullMarked
package dev.heddle.bootstrap.logging;

import org.jspecify.annotations.NullMarked;
