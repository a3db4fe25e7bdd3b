/**
 * What each IO of the Java SDK reads or writes. An IO is known by the name of its class, so none
 * has to be on the class path.
 */
@NullMarked
package com.invaract.beam.internal.io;

import org.jspecify.annotations.NullMarked;
