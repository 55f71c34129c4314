package org.apache.spark;

/** Why a task ended. */
public interface TaskEndReason {}
