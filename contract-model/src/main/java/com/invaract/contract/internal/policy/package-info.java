/** From a YAML tree to an organizational policy. Not API. */
@NullMarked
package com.invaract.contract.internal.policy;

import org.jspecify.annotations.NullMarked;
