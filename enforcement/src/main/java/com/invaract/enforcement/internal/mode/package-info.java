/** Decides what happens to a checked statement. */
@NullMarked
package com.invaract.enforcement.internal.mode;

import org.jspecify.annotations.NullMarked;
