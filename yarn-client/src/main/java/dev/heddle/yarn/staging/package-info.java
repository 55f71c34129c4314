/** Resolves packages, and puts the application's files where YARN's containers need them. */
@NullMarked
package dev.heddle.yarn.staging;

import org.jspecify.annotations.NullMarked;
