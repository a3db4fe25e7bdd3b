/** Reads event files into the state of a fleet of jobs. Not API. */
@NullMarked
package com.invaract.cli.internal.report;

import org.jspecify.annotations.NullMarked;
