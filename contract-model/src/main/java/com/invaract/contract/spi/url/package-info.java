/** Reads URLs, and keeps only their safe parts. Evolving: no release keeps it. */
@NullMarked
package com.invaract.contract.spi.url;

import org.jspecify.annotations.NullMarked;
