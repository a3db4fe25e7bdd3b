/** Which declared dataset a job's read or write is. Nothing here does I/O. */
@NullMarked
package com.invaract.verification.internal.identity;

import org.jspecify.annotations.NullMarked;
