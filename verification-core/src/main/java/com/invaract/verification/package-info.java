/** What a check of a write against a contract takes and gives. */
@NullMarked
package com.invaract.verification;

import org.jspecify.annotations.NullMarked;
