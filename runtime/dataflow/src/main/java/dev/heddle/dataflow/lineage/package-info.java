/** The graph of datasets: nodes, and the shuffles between them. */
@NullMarked
package dev.heddle.dataflow.lineage;

import org.jspecify.annotations.NullMarked;
