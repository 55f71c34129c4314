/** What a driver is handed by the launcher of its program, and by its cluster. */
@NullMarked
package dev.heddle.driver.launch;

import org.jspecify.annotations.NullMarked;
