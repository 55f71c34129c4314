/** Words for people: quantities, root causes and a terminal that takes only text. */
@NullMarked
package dev.heddle.master.monitoring.text;

import org.jspecify.annotations.NullMarked;
