package org.apache.spark.security;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.spark.SparkConf;
import scala.Option;

/** Fetches a service's delegation tokens. Implementations are found by the service loader. */
public interface HadoopDelegationTokenProvider {
  String serviceName();

  boolean delegationTokensRequired(SparkConf sparkConf, Configuration hadoopConf);

  /** Adds the tokens, and returns the epoch millisecond by which to replace them, as a Long. */
  Option<Object> obtainDelegationTokens(
      Configuration hadoopConf, SparkConf sparkConf, Credentials creds);
}
