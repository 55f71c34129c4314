package dev.heddle.scheduler.model;

import dev.heddle.scheduler.model.SchedulerConfig.Pool;
import org.jspecify.annotations.Nullable;

/**
 * What competes for slots: a pool under FAIR scheduling, and a stage attempt under FIFO.
 *
 * @param stage null for a pool
 */
public record Claimant(String name, Pool pool, int runningTasks, @Nullable StageAttempt stage) {}
