/** What jobs do with each partition. */
@NullMarked
package dev.heddle.dataflow.action;

import org.jspecify.annotations.NullMarked;
