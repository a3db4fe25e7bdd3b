/** Installs Invaract in a Spark application. */
@NullMarked
package com.invaract.sparkadapter;

import org.jspecify.annotations.NullMarked;
