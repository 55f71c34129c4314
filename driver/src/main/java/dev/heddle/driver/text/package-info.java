/** Words for people: quantities, root causes and a terminal that takes only text. */
@NullMarked
package dev.heddle.driver.text;

import org.jspecify.annotations.NullMarked;
