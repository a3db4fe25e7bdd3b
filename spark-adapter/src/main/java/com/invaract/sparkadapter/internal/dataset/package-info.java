/** Names the datasets that Spark's relations, tables and paths stand for. */
@NullMarked
package com.invaract.sparkadapter.internal.dataset;

import org.jspecify.annotations.NullMarked;
