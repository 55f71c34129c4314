/** Shows what an application does, from its event stream alone. */
@NullMarked
package dev.heddle.monitoring;

import org.jspecify.annotations.NullMarked;
