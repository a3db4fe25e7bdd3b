/** Compares two versions of a contract. Not API. */
@NullMarked
package com.invaract.contract.internal.diff;

import org.jspecify.annotations.NullMarked;
