/** Actions: they run jobs and merge the results. */
@NullMarked
package dev.heddle.api.action;

import org.jspecify.annotations.NullMarked;
