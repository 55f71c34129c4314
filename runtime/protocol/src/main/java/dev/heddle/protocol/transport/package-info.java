/** Carries control messages and blocks over gRPC. */
@NullMarked
package dev.heddle.protocol.transport;

import org.jspecify.annotations.NullMarked;
