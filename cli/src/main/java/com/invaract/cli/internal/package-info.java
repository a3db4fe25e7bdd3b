/** The subcommands. Not API. */
@NullMarked
package com.invaract.cli.internal;

import org.jspecify.annotations.NullMarked;
