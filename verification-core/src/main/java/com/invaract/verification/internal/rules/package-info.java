/** The contract's rules on how a job transforms and changes data. */
@NullMarked
package com.invaract.verification.internal.rules;

import org.jspecify.annotations.NullMarked;
