/**
 * Checks the portable pipeline that Beam's Python SDK hands over. It runs with no class of Beam's.
 */
@NullMarked
package com.invaract.beam.internal.portable;

import org.jspecify.annotations.NullMarked;
