/** The engine-neutral relational plan. */
@NullMarked
package com.invaract.verification.internal.plan;

import org.jspecify.annotations.NullMarked;
