package dev.heddle.comparison;

import java.io.Serializable;
import java.net.URI;

/**
 * A file of one run.
 *
 * @param dataset the name that it shares with the other parts of the same output
 * @param outputPath what stood for the placeholder in that run
 */
record WrittenFile(Side side, String dataset, URI location, long length, String outputPath)
    implements Serializable {}
