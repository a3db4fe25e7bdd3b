/** Helpers shared by Invaract's modules. Not API. */
@NullMarked
package com.invaract.contract.internal;

import org.jspecify.annotations.NullMarked;
