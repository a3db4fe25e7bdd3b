/** What a table makes of the rows that it is given: its columns, their types and defaults. */
@NullMarked
package com.invaract.sparkadapter.internal.table;

import org.jspecify.annotations.NullMarked;
