package dev.heddle.integration.faults;

/**
 * {@link ExecutorFaultIT} has the other faults, on the shared cluster, which allocates this way
 * too.
 */
class AsynchronousFaultIT extends ClusterFaults {
  @Override
  boolean asynchronous() {
    return true;
  }
}
