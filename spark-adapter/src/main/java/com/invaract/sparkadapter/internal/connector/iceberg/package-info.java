/** Apache Iceberg tables. */
@NullMarked
package com.invaract.sparkadapter.internal.connector.iceberg;

import org.jspecify.annotations.NullMarked;
