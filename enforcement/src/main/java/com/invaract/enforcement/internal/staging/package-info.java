/** Stages, and outputs that a job has emptied and not refilled. */
@NullMarked
package com.invaract.enforcement.internal.staging;

import org.jspecify.annotations.NullMarked;
