/** Chooses what an application borrows from the user's Spark home. */
@NullMarked
package dev.heddle.yarn.home;

import org.jspecify.annotations.NullMarked;
