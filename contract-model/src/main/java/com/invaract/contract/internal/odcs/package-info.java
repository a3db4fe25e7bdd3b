/** Datasets from files in the Open Data Contract Standard, version 3. Not API. */
@NullMarked
package com.invaract.contract.internal.odcs;

import org.jspecify.annotations.NullMarked;
