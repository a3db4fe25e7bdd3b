/** Delta Lake tables. */
@NullMarked
package com.invaract.sparkadapter.internal.connector.delta;

import org.jspecify.annotations.NullMarked;
