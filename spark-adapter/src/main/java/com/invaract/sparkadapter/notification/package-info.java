/** The sink that needs Hadoop's classes. */
@NullMarked
package com.invaract.sparkadapter.notification;

import org.jspecify.annotations.NullMarked;
