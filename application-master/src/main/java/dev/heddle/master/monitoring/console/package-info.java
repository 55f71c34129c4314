/** What a driver says on standard error: progress, failures and the closing summary. */
@NullMarked
package dev.heddle.master.monitoring.console;

import org.jspecify.annotations.NullMarked;
