/** Infers a contract from the writes of a job that has none. */
@NullMarked
package com.invaract.enforcement.internal.dryrun;

import org.jspecify.annotations.NullMarked;
