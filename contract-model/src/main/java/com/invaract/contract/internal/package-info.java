/** What this module's readers, checks and writer share. Not API. */
@NullMarked
package com.invaract.contract.internal;

import org.jspecify.annotations.NullMarked;
