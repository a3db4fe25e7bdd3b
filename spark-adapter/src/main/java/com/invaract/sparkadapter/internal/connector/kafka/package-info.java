/** Kafka topics. */
@NullMarked
package com.invaract.sparkadapter.internal.connector.kafka;

import org.jspecify.annotations.NullMarked;
