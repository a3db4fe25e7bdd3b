/** The check of one pipeline, for any SDK. It uses no class of Beam's. */
@NullMarked
package com.invaract.beam.internal.run;

import org.jspecify.annotations.NullMarked;
