/** The UI: one page, served live or left behind as a file. */
@NullMarked
package dev.heddle.monitoring.web;

import org.jspecify.annotations.NullMarked;
