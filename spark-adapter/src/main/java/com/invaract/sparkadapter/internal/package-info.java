/** The Spark adapter's workings. Not API. */
@NullMarked
package com.invaract.sparkadapter.internal;

import org.jspecify.annotations.NullMarked;
