/** The per-application secret that every call carries. */
@NullMarked
package dev.heddle.protocol.security;

import org.jspecify.annotations.NullMarked;
