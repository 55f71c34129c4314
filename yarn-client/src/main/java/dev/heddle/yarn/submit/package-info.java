/** The spark-submit command: flags, settings and reports. */
@NullMarked
package dev.heddle.yarn.submit;

import org.jspecify.annotations.NullMarked;
