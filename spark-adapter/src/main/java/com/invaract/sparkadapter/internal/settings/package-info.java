/** The settings under {@code spark.invaract.}, and the files that they name. */
@NullMarked
package com.invaract.sparkadapter.internal.settings;

import org.jspecify.annotations.NullMarked;
