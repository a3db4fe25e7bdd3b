/** What differs between versions of Spark. Each version has its own copy of these classes. */
@NullMarked
package com.invaract.sparkadapter.internal.compat;

import org.jspecify.annotations.NullMarked;
