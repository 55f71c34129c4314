package dev.heddle.driver;

import dev.heddle.protocol.wire.CachedBlock;
import java.util.List;

/**
 * What an executor had cached when it was asked.
 *
 * @param address its {@code host:port}
 * @param memoryBytes its whole budget
 */
public record ExecutorStorage(
    String id, String address, long memoryBytes, List<CachedBlock> cached) {}
