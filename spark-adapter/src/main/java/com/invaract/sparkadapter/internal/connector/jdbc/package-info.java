/** Tables of SQL databases. */
@NullMarked
package com.invaract.sparkadapter.internal.connector.jdbc;

import org.jspecify.annotations.NullMarked;
