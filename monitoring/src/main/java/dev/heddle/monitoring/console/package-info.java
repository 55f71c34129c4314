/** What a driver says on standard error: progress, failures and the closing summary. */
@NullMarked
package dev.heddle.monitoring.console;

import org.jspecify.annotations.NullMarked;
