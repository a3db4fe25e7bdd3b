/** YAML as a tree that knows its lines and keeps every scalar as typed. Not API. */
@NullMarked
package com.invaract.contract.internal.yaml;

import org.jspecify.annotations.NullMarked;
