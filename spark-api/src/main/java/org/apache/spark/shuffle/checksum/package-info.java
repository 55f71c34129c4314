/** A type in the signature of a shuffle dependency's constructor. */
@NullMarked
package org.apache.spark.shuffle.checksum;

import org.jspecify.annotations.NullMarked;
