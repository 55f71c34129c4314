package dev.heddle.dataflow.storage;

/** Whole segments, one after another, in a range of an array that must not be changed. */
public record Slice(byte[] bytes, int start, int end) {}
