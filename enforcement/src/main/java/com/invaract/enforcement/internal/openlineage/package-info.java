/** A run as OpenLineage events. */
@NullMarked
package com.invaract.enforcement.internal.openlineage;

import org.jspecify.annotations.NullMarked;
