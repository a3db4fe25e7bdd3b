/** Apache Hudi. Its builds differ for each Spark, so nothing here links against it. */
@NullMarked
package com.invaract.sparkadapter.internal.connector.hudi;

import org.jspecify.annotations.NullMarked;
