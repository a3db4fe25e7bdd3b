/** The columns of the Java SDK's schemas. */
@NullMarked
package com.invaract.beam.internal.schema;

import org.jspecify.annotations.NullMarked;
