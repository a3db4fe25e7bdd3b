/** Tables and directories that Hive's serdes write. */
@NullMarked
package com.invaract.sparkadapter.internal.connector.hive;

import org.jspecify.annotations.NullMarked;
