/** The run that an adapter starts and drives. It is evolving, and outside the promise to users. */
@NullMarked
package com.invaract.enforcement.spi.run;

import org.jspecify.annotations.NullMarked;
