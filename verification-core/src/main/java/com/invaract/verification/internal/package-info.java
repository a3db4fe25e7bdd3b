/** What every check takes and gives. Not API. */
@NullMarked
package com.invaract.verification.internal;

import org.jspecify.annotations.NullMarked;
