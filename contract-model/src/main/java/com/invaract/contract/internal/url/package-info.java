/** Reads URLs: which of their parts name a dataset, and which are safe to show. */
@NullMarked
package com.invaract.contract.internal.url;

import org.jspecify.annotations.NullMarked;
