/**
 * The adapter's only reflection. Beam keeps the configuration of its transforms package-private.
 */
@NullMarked
package com.invaract.beam.internal.reflect;

import org.jspecify.annotations.NullMarked;
