/** What differs between the systems that Spark reads and writes. */
@NullMarked
package com.invaract.sparkadapter.internal.connector;

import org.jspecify.annotations.NullMarked;
