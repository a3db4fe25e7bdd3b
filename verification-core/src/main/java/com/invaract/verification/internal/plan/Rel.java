package com.invaract.verification.internal.plan;

/** One step of a plan. */
public interface Rel {}
