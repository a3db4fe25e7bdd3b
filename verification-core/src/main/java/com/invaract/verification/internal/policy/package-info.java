/** Holds a contract to its organization's policies. */
@NullMarked
package com.invaract.verification.internal.policy;

import org.jspecify.annotations.NullMarked;
