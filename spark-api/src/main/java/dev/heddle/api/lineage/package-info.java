/** Ties RDDs, which programs see and extend, to the nodes that tasks compute. */
@NullMarked
package dev.heddle.api.lineage;

import org.jspecify.annotations.NullMarked;
