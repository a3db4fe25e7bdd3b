package com.invaract.verification.internal.plan;

/**
 * How a write computes what it stores.
 *
 * @param rows the rows that are stored, with their columns named as the target's
 */
public record Logic(Rel rows) {}
