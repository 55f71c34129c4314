package dev.heddle.monitoring.state;

/**
 * Something that cost time, and what to do about it.
 *
 * @param costMillis roughly how much time is at stake
 */
public record Finding(String title, String detail, String remedy, long costMillis) {}
