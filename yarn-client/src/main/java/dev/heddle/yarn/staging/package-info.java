/** Finds the application's files, and puts them where the driver and the containers need them. */
@NullMarked
package dev.heddle.yarn.staging;

import org.jspecify.annotations.NullMarked;
