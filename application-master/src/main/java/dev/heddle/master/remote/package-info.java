/**
 * Allocation from a managed ApplicationMaster, for a client-mode driver that cannot reach the
 * nodes.
 */
@NullMarked
package dev.heddle.master.remote;

import org.jspecify.annotations.NullMarked;
