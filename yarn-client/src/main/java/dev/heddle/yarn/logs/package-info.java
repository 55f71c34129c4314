/** Fetches an application's logs, from its nodes or from where YARN has gathered them. */
@NullMarked
package dev.heddle.yarn.logs;

import org.jspecify.annotations.NullMarked;
