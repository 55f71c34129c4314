/** The application's class loader. */
@NullMarked
package dev.heddle.bootstrap.loading;

import org.jspecify.annotations.NullMarked;
