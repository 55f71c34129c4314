/** What the embedded cluster replaces in Hadoop. It is never on Heddle's own class path. */
package org.apache.hadoop.io;
