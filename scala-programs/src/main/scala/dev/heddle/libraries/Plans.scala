package dev.heddle.libraries

import org.apache.spark.sql.Dataset
import org.apache.spark.sql.execution.SparkPlan
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanHelper

/** Reads the plan with which a Dataset was collected, as adaptive execution left it. */
object Plans extends AdaptiveSparkPlanHelper {
  def pick[T](rows: Dataset[_])(wanted: PartialFunction[SparkPlan, T]): Seq[T] =
    collectWithSubqueries(rows.queryExecution.executedPlan)(wanted)

  def operators(rows: Dataset[_]): Seq[String] = pick(rows) { case plan => plan.nodeName }

  /** Collects the rows, and fails unless their plan then has such an operator. */
  def having(rows: Dataset[_])(wanted: PartialFunction[SparkPlan, Boolean]): String = {
    val result = Exact(rows)
    require(pick(rows)(wanted).contains(true), s"Another plan ran: ${rows.queryExecution}")
    result
  }
}
