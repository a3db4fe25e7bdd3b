/** Translates Spark's analyzed plans into the engine-neutral plan. */
@NullMarked
package com.invaract.sparkadapter.internal.plan;

import org.jspecify.annotations.NullMarked;
