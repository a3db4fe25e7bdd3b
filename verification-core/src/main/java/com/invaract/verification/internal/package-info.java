/** The checks, and what runs them. Not API. */
@NullMarked
package com.invaract.verification.internal;

import org.jspecify.annotations.NullMarked;
