/** The one stream of events out of the driver, which is all that monitoring reads. */
@NullMarked
package dev.heddle.driver.events;

import org.jspecify.annotations.NullMarked;
