/** What a subcommand found, and its text, JSON and JUnit forms. Not API. */
@NullMarked
package com.invaract.cli.internal.output;

import org.jspecify.annotations.NullMarked;
