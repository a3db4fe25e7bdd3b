/** Checks an Apache Beam pipeline against a data contract before any of it runs. */
@NullMarked
package com.invaract.beam;

import org.jspecify.annotations.NullMarked;
