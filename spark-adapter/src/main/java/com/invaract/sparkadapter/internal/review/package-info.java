/** Turns a statement into the facts that the core checks. */
@NullMarked
package com.invaract.sparkadapter.internal.review;

import org.jspecify.annotations.NullMarked;
