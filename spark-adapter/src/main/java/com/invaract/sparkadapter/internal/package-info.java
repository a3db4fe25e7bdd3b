/** Small types that every layer of the adapter uses. Not API. */
@NullMarked
package com.invaract.sparkadapter.internal;

import org.jspecify.annotations.NullMarked;
