/** A pipeline of any Beam SDK, as steps with known reads and writes. It uses no class of Beam's. */
@NullMarked
package com.invaract.beam.internal.graph;

import org.jspecify.annotations.NullMarked;
