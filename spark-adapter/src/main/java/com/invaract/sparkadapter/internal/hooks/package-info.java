/** The places where Spark calls Invaract. */
@NullMarked
package com.invaract.sparkadapter.internal.hooks;

import org.jspecify.annotations.NullMarked;
