/** The relational plan that the checks walk. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.spi.plan;

import org.jspecify.annotations.NullMarked;
