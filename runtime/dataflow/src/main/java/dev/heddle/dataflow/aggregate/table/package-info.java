/** What combining and grouping share: a table of keys, and the spills that stand in for it. */
@NullMarked
package dev.heddle.dataflow.aggregate.table;

import org.jspecify.annotations.NullMarked;
