/** Shows what an application does, from its event stream alone. */
@NullMarked
package dev.heddle.master.monitoring;

import org.jspecify.annotations.NullMarked;
