/** Types, names and files, for Invaract's other modules. Any release may change it. */
@NullMarked
package com.invaract.contract.spi;

import org.jspecify.annotations.NullMarked;
