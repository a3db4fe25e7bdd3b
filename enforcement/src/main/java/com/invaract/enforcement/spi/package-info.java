/** What an engine's adapter gives a run. It is evolving, and outside the promise to users. */
@NullMarked
package com.invaract.enforcement.spi;

import org.jspecify.annotations.NullMarked;
