/** Data contracts: their model, and how they are read, validated, written and compared. */
@NullMarked
package com.invaract.contract;

import org.jspecify.annotations.NullMarked;
