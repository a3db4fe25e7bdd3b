/** What only a dry run asks of Spark's plans and catalogs. */
@NullMarked
package com.invaract.sparkadapter.internal.dryrun;

import org.jspecify.annotations.NullMarked;
