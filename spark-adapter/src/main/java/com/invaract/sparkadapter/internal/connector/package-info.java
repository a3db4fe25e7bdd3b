/** Finds the connectors. Each has a package below this one. */
@NullMarked
package com.invaract.sparkadapter.internal.connector;

import org.jspecify.annotations.NullMarked;
