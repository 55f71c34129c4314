package dev.heddle.scalaprograms

import scala.concurrent.duration._

/** Waits for what an engine does in the background. */
object Patience {
  def until(condition: => Boolean): Unit = {
    val deadline = 90.seconds.fromNow
    while (!condition) {
      require(deadline.hasTimeLeft(), "The awaited condition never held")
      Thread.sleep(10)
    }
  }
}
