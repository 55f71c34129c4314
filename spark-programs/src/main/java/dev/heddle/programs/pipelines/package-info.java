/** Seeded random chains of operators, which print only what every correct engine agrees on. */
@NullUnmarked
package dev.heddle.programs.pipelines;

import org.jspecify.annotations.NullUnmarked;
