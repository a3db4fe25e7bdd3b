/** Lets a job run and be judged without carrying out what it would change. */
@NullMarked
package com.invaract.sparkadapter.internal.checkonly;

import org.jspecify.annotations.NullMarked;
