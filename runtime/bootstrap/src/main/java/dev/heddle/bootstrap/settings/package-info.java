/** Every setting, declared once with its key, type, default and meaning. */
@NullMarked
package dev.heddle.bootstrap.settings;

import org.jspecify.annotations.NullMarked;
