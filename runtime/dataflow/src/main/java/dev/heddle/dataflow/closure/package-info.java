/** What the bytecode of a program's functions shows. */
@NullMarked
package dev.heddle.dataflow.closure;

import org.jspecify.annotations.NullMarked;
