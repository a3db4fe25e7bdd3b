/** Hashes of what a write computes. Users store them, so what goes into one must not change. */
@NullMarked
package com.invaract.verification.internal.fingerprint;

import org.jspecify.annotations.NullMarked;
