/** Checks contracts against policies and against each other. Not API. */
@NullMarked
package com.invaract.cli.internal.lint;

import org.jspecify.annotations.NullMarked;
