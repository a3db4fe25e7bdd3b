/** The relational plan that the checks walk. Any release may change it. */
@NullMarked
package com.invaract.verification.spi.plan;

import org.jspecify.annotations.NullMarked;
