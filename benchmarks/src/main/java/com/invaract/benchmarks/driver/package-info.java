/** What Invaract costs the driver. */
@NullMarked
package com.invaract.benchmarks.driver;

import org.jspecify.annotations.NullMarked;
