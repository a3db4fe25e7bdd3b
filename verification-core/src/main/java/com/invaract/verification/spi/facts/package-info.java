/** What an engine tells the checks about a write. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.spi.facts;

import org.jspecify.annotations.NullMarked;
