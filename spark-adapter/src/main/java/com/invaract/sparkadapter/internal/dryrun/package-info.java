/** Infers a contract from the writes of a job that has none. */
@NullMarked
package com.invaract.sparkadapter.internal.dryrun;

import org.jspecify.annotations.NullMarked;
