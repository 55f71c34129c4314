/** Datasets read from files and saved to them. */
@NullMarked
package dev.heddle.api.file;

import org.jspecify.annotations.NullMarked;
