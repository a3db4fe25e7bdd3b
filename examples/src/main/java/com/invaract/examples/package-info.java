/** Plain Spark jobs for the demos and the docs. */
@NullMarked
package com.invaract.examples;

import org.jspecify.annotations.NullMarked;
