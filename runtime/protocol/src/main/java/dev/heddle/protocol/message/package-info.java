/** What both ends need to exchange messages, with or without a network. */
@NullMarked
package dev.heddle.protocol.message;

import org.jspecify.annotations.NullMarked;
