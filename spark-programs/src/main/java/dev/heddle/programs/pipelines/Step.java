package dev.heddle.programs.pipelines;

/** An operator of a pipeline. It draws its own arguments, and knows what order it leaves. */
interface Step {
  Rows apply(Rows rows, Pipeline pipeline);
}
