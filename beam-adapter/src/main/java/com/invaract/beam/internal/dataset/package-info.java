/**
 * The names and columns of Beam's datasets, from text that every SDK has. It uses no class of
 * Beam's.
 */
@NullMarked
package com.invaract.beam.internal.dataset;

import org.jspecify.annotations.NullMarked;
