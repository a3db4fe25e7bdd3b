/** Reads URLs, and keeps only their safe parts. Any release may change it. */
@NullMarked
package com.invaract.contract.spi.url;

import org.jspecify.annotations.NullMarked;
