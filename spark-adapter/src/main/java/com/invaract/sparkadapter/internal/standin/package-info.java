/** Empty tables that take the place of ones that a statement needs and that don't exist. */
@NullMarked
package com.invaract.sparkadapter.internal.standin;

import org.jspecify.annotations.NullMarked;
