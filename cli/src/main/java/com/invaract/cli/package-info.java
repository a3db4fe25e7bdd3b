/** The {@code invaract} command. Its arguments and output are API; its classes are not. */
@NullMarked
package com.invaract.cli;

import org.jspecify.annotations.NullMarked;
