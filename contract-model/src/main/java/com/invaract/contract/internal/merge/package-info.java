/** Merges the drafts of single writes into one contract. Not API. */
@NullMarked
package com.invaract.contract.internal.merge;

import org.jspecify.annotations.NullMarked;
