/** Text for people: quantities, root causes, and terminal output without control characters. */
@NullMarked
package dev.heddle.driver.text;

import org.jspecify.annotations.NullMarked;
