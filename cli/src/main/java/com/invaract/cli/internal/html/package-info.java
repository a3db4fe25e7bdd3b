/** Draws a fleet's state as one HTML page. Not API. */
@NullMarked
package com.invaract.cli.internal.html;

import org.jspecify.annotations.NullMarked;
