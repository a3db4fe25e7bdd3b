/** Types, names and files, for Invaract's other modules. Evolving: no release keeps it. */
@NullMarked
package com.invaract.contract.spi;

import org.jspecify.annotations.NullMarked;
