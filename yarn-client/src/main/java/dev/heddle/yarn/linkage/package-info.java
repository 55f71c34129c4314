/** Reads class files, and resolves their references as the JVM would. It runs none of them. */
@NullMarked
package dev.heddle.yarn.linkage;

import org.jspecify.annotations.NullMarked;
