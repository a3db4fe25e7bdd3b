/** Turns a pipeline of the Java SDK into a graph. */
@NullMarked
package com.invaract.beam.internal.pipeline;

import org.jspecify.annotations.NullMarked;
