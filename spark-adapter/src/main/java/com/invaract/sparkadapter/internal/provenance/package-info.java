/** Where a plan's rows come from, through checkpoints, micro-batches and scratch data. */
@NullMarked
package com.invaract.sparkadapter.internal.provenance;

import org.jspecify.annotations.NullMarked;
