/** Warehouses and stores that are named from their options. Nothing here links against them. */
@NullMarked
package com.invaract.sparkadapter.internal.connector.store;

import org.jspecify.annotations.NullMarked;
