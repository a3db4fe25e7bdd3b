/** Finds and saves the local files that a command line names. Not API. */
@NullMarked
package com.invaract.contract.internal.files;

import org.jspecify.annotations.NullMarked;
