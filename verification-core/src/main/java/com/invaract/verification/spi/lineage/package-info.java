/** Where the values of each column come from. Any release may change it. */
@NullMarked
package com.invaract.verification.spi.lineage;

import org.jspecify.annotations.NullMarked;
