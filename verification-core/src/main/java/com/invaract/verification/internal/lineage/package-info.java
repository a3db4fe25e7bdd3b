/** Follows columns back through a plan to the stored data that they come from. */
@NullMarked
package com.invaract.verification.internal.lineage;

import org.jspecify.annotations.NullMarked;
