/** An executor as a process of its own, connected over gRPC. */
@NullMarked
package dev.heddle.executor.process;

import org.jspecify.annotations.NullMarked;
