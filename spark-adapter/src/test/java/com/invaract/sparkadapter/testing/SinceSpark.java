package com.invaract.sparkadapter.testing;

import com.invaract.sparkadapter.internal.shim.SparkVersionCheck;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** A test of something that Spark has had since this minor version. */
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(SinceSpark.Condition.class)
public @interface SinceSpark {
  String value();

  /** Skips the test on an earlier Spark. */
  final class Condition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      return AnnotationSupport.findAnnotation(context.getElement(), SinceSpark.class)
          .filter(since -> !SparkVersionCheck.isAtLeast(since.value()))
          .map(since -> ConditionEvaluationResult.disabled("needs Spark " + since.value()))
          .orElse(ConditionEvaluationResult.enabled("this Spark has it"));
    }
  }
}
