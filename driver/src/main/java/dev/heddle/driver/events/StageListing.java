package dev.heddle.driver.events;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Lists a job's stages as Spark would. Under its own id, a skipped stage would replace the one that
 * ran, in the History Server and among SQL's metrics. So it takes one of the ids that the scheduler
 * has left unused since the last job, and is left out if none remains.
 */
public final class StageListing {
  private final BitSet succeeded = new BitSet();

  /** For each map stage whose last attempt failed, the number of its next attempt. */
  private final Map<Integer, Integer> nextAttempts = new HashMap<>();

  private int lastId = -1;

  public void submitted(int id) {
    succeeded.clear(id);
    nextAttempts.remove(id);
  }

  public void ended(Event.Stage stage, boolean failed) {
    if (!failed) {
      succeeded.set(stage.id());
    } else if (stage.writesShuffle()) {
      nextAttempts.put(stage.id(), stage.attempt() + 1);
    }
  }

  public List<Event.Stage> list(List<Event.Stage> stages) {
    Map<Integer, Integer> ids = newIds(stages);
    List<Event.Stage> listed = new ArrayList<>();
    for (Event.Stage stage : stages) {
      Integer id = ids.get(stage.id());
      if (id != null) {
        List<Integer> parentIds = new ArrayList<>();
        for (int parent : stage.parentIds()) {
          parentIds.add(ids.getOrDefault(parent, parent));
        }
        listed.add(
            new Event.Stage(
                id,
                nextAttempts.getOrDefault(stage.id(), 0),
                stage.name(),
                stage.taskCount(),
                parentIds,
                stage.writesShuffle(),
                stage.datasets()));
      }
    }
    return listed;
  }

  private Map<Integer, Integer> newIds(List<Event.Stage> stages) {
    TreeSet<Integer> own = new TreeSet<>();
    for (Event.Stage stage : stages) {
      own.add(stage.id());
    }
    Map<Integer, Integer> ids = new HashMap<>();
    int unused = lastId;
    for (int id : own) {
      if (succeeded.get(id)) {
        do {
          unused++;
        } while (own.contains(unused));
        // A job that only awaits a finished map stage has used up one id, and made no stage.
        if (unused < own.last() || own.size() == 1) {
          ids.put(id, unused);
        }
      } else {
        ids.put(id, id);
      }
    }
    for (int id : ids.values()) {
      lastId = Math.max(lastId, id);
    }
    return ids;
  }
}
