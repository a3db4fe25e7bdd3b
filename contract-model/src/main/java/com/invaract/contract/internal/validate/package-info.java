/** What makes a contract sound, however it was made. Not API. */
@NullMarked
package com.invaract.contract.internal.validate;

import org.jspecify.annotations.NullMarked;
