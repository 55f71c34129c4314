/** Kerberos logins and the delegation tokens that containers use instead. */
@NullMarked
package dev.heddle.master.security;

import org.jspecify.annotations.NullMarked;
