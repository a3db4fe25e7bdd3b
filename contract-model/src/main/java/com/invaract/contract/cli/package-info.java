/** Command lines that need only the contract model. */
@NullMarked
package com.invaract.contract.cli;

import org.jspecify.annotations.NullMarked;
