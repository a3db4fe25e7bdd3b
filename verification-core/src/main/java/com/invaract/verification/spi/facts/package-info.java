/** What an engine tells the checks about a write. Any release may change it. */
@NullMarked
package com.invaract.verification.spi.facts;

import org.jspecify.annotations.NullMarked;
