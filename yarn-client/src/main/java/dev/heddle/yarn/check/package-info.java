/** {@code spark-submit --check}: tells which engine each job would get, and why. */
@NullMarked
package dev.heddle.yarn.check;

import org.jspecify.annotations.NullMarked;
