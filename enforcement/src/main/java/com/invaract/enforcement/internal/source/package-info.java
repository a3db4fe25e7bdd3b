/** Where a job finds its contract: a file, a directory or a registry. */
@NullMarked
package com.invaract.enforcement.internal.source;

import org.jspecify.annotations.NullMarked;
