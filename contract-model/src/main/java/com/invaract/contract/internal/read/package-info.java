/** From a YAML tree to a contract. Not API. */
@NullMarked
package com.invaract.contract.internal.read;

import org.jspecify.annotations.NullMarked;
