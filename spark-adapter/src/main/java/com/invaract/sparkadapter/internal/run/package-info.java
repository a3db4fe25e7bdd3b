/** One application under Invaract: its start, its statements and its end. */
@NullMarked
package com.invaract.sparkadapter.internal.run;

import org.jspecify.annotations.NullMarked;
