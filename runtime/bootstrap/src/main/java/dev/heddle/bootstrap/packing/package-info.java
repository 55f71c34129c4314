/** Compression of what goes to a disk or to another host. */
@NullMarked
package dev.heddle.bootstrap.packing;

import org.jspecify.annotations.NullMarked;
