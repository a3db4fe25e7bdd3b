/** Reads what the settings name, and stops a job that can't be enforced. */
@NullMarked
package com.invaract.enforcement.internal.startup;

import org.jspecify.annotations.NullMarked;
