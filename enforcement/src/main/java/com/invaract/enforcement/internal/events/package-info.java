/** Builds a run's events and hands them to its sinks. */
@NullMarked
package com.invaract.enforcement.internal.events;

import org.jspecify.annotations.NullMarked;
