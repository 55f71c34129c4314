/** Finds the application's jars, files and archives, and puts them where the driver needs them. */
@NullMarked
package dev.heddle.driver.files;

import org.jspecify.annotations.NullMarked;
