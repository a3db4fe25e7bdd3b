/** Tells what a Spark statement would change. */
@NullMarked
package com.invaract.sparkadapter.internal.statement;

import org.jspecify.annotations.NullMarked;
