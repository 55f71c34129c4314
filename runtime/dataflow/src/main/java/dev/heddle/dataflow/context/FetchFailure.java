package dev.heddle.dataflow.context;

import java.io.IOException;

/** A shuffle's input is lost or damaged. The executor that held it is at fault, not the task. */
public final class FetchFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final int shuffleId;
  private final String executorId;

  public FetchFailure(int shuffleId, String executorId, IOException cause) {
    super(
        "Cannot read shuffle "
            + shuffleId
            + " from executor "
            + executorId
            + ": "
            + cause.getMessage(),
        cause);
    this.shuffleId = shuffleId;
    this.executorId = executorId;
  }

  public int shuffleId() {
    return shuffleId;
  }

  public String executorId() {
    return executorId;
  }
}
