/** Writes a contract as YAML. */
@NullMarked
package com.invaract.contract.internal.write;

import org.jspecify.annotations.NullMarked;
