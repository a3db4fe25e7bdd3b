/** Where the values of each column come from. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.spi.lineage;

import org.jspecify.annotations.NullMarked;
