/** What an engine's adapter tells the core about a statement. */
@NullMarked
package com.invaract.verification.internal.facts;

import org.jspecify.annotations.NullMarked;
