/** Carries what a cluster-mode driver prints, and its report, to the submitter. */
@NullMarked
package dev.heddle.master.output;

import org.jspecify.annotations.NullMarked;
