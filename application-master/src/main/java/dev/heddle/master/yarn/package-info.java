/**
 * The ApplicationMaster's side of YARN: containers, their launch, and the end of an application.
 */
@NullMarked
package dev.heddle.master.yarn;

import org.jspecify.annotations.NullMarked;
