package dev.heddle.api.status;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.scheduler.SparkListenerInterface;

/** A context's Spark listeners at one moment, and what they want. */
record Audience(List<Member> members, Set<Callback> heard, Set<Callback> heardByProgram) {
  /**
   * @param isSqlStatus whether the listener is SQL's own record of queries, which reads few details
   *     and needs no prompt delivery
   */
  record Member(SparkListenerInterface listener, ListenerQueue queue, boolean isSqlStatus) {}

  static Audience of(List<Member> members) {
    Set<Callback> heard = EnumSet.noneOf(Callback.class);
    Set<Callback> heardByProgram = EnumSet.noneOf(Callback.class);
    for (Member member : members) {
      Set<Callback> overridden = Callback.overriddenBy(member.listener());
      heard.addAll(overridden);
      if (!member.isSqlStatus()) {
        heardByProgram.addAll(overridden);
      }
    }
    return new Audience(List.copyOf(members), heard, heardByProgram);
  }

  List<SparkListenerInterface> in(ListenerQueue queue) {
    return members.stream()
        .filter(member -> member.queue() == queue)
        .map(Member::listener)
        .toList();
  }

  boolean wantsTasks() {
    return wantsDetails()
        || heard.contains(Callback.TASK_START)
        || heard.contains(Callback.TASK_END);
  }

  boolean wantsDetails() {
    return heardByProgram.contains(Callback.TASK_END)
        || heardByProgram.contains(Callback.STAGE_COMPLETED);
  }

  /** Whether events must come promptly. Posted events and the application's end always do. */
  boolean isPrompt() {
    return heardByProgram.stream()
        .anyMatch(callback -> callback != Callback.OTHER && callback != Callback.APPLICATION_END);
  }
}
