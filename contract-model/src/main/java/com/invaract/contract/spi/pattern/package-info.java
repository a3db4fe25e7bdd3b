/** Locations with wildcards: how they match, and how one is made. */
@NullMarked
package com.invaract.contract.spi.pattern;

import org.jspecify.annotations.NullMarked;
