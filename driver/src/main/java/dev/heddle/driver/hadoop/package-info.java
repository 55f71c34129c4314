/** The driver's Hadoop configuration, and the tokens that a program supplies. */
@NullMarked
package dev.heddle.driver.hadoop;

import org.jspecify.annotations.NullMarked;
