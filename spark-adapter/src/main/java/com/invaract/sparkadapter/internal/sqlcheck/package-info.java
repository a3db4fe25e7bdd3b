/** The Spark side of {@code invaract check}: SQL files against a contract, with no data. */
@NullMarked
package com.invaract.sparkadapter.internal.sqlcheck;

import org.jspecify.annotations.NullMarked;
