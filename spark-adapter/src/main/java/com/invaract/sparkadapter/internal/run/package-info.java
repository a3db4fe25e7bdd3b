/** Joins a Spark application to its run: Spark's settings, files, start and end. */
@NullMarked
package com.invaract.sparkadapter.internal.run;

import org.jspecify.annotations.NullMarked;
