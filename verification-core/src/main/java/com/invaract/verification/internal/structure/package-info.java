/** The checks of where a write goes, how, with which columns, and from which inputs. */
@NullMarked
package com.invaract.verification.internal.structure;

import org.jspecify.annotations.NullMarked;
