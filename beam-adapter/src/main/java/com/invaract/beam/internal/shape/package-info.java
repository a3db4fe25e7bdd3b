/** The relational plans of the Java SDK's schema transforms and of Beam SQL. */
@NullMarked
package com.invaract.beam.internal.shape;

import org.jspecify.annotations.NullMarked;
