# One contract for each case, which the tests of the Spark and the Beam adapter both run.
#
# job         copy:    orders, as they are, to Parquet
#             totals:  SELECT country, SUM(amount) AS total FROM orders WHERE country IS NOT NULL GROUP BY country, to JSON
#             names:   SELECT id, name FROM orders JOIN customers on customer_id, to JSON
# with        the options that are on
# finds       each finding as its type, column, expected and actual value. Spark gives these, and so does Beam
# beam lacks  the capability that Beam reports as an UNSUPPORTED_CONTRACT_FEATURE instead
---
# case: all as declared
# job: copy
# with: rejectUndeclaredInputs rejectUndeclaredFields rejectOpaqueInputs
inputs:
  - {name: orders, location: $IN/orders, format: parquet, schema: {fields: &order [{name: id, type: long}, {name: customer_id, type: bigint}, {name: amount, type: double}, {name: country, type: string}]}}
outputs: [{name: out, location: $OUT, format: parquet, saveMode: overwrite, schema: {fields: *order}}]
---
# case: output columns
# job: copy
# finds: MISSING_OUTPUT_FIELD tier string -; OUTPUT_FIELD_TYPE_MISMATCH id integer long; OUTPUT_FIELD_NULLABILITY_MISMATCH country not null nullable
outputs: [{name: out, location: $OUT, schema: {fields: [{name: tier, type: string, required: true}, {name: id, type: int}, {name: country, type: string, required: true}]}}]
---
# case: an undeclared column
# job: names
# with: rejectUndeclaredFields
# finds: UNDECLARED_OUTPUT_COLUMN name - string
outputs: [{name: out, location: $OUT, schema: {fields: [{name: id, type: long}]}}]
---
# case: how the output is stored
# job: copy
# finds: OUTPUT_FORMAT_MISMATCH - avro parquet; OUTPUT_SAVE_MODE_MISMATCH - append overwrite; MISSING_OUTPUT_CATALOG_REGISTRATION - - -
outputs: [{name: out, location: $OUT, format: avro, saveMode: append, catalog: {required: true}}]
---
# case: partitions
# job: copy
# finds: OUTPUT_PARTITIONING_MISMATCH - country; OUTPUT_OVERWRITE_SCOPE_MISMATCH - country unbounded
outputs: [{name: out, location: $OUT, overwriteScope: [country], schema: {fields: [{name: country, type: string, partitioned: true}]}}]
---
# case: input columns and format
# job: copy
# finds: INPUT_FORMAT_MISMATCH - avro parquet; MISSING_INPUT_FIELD tier string -; INPUT_FIELD_TYPE_MISMATCH amount float double
inputs: [{name: orders, location: $IN/orders, format: avro, schema: {fields: [{name: tier, type: string, required: true}, {name: amount, type: float}]}}]
outputs: [{name: out, location: $OUT}]
---
# case: other inputs than declared
# job: copy
# with: rejectUndeclaredInputs
# finds: UNDECLARED_INPUT - - -; MISSING_INPUT - - -
inputs: [{name: customers, location: $IN/customers}, {name: visits, location: $IN/visits, optional: true}]
outputs: [{name: out, location: $OUT}]
---
# case: a pattern, and the keys of a whole job
# job: copy
outputs: [{name: out, location: $OUT*, mayOmit: [], stagedAt: [/stage/out], whenHalfWritten: restore}, {name: late, location: /late, optional: true}]
---
# case: a filter and a grouping
# job: totals
outputs: [{name: out, location: $OUT, format: json, schema: {fields: [{name: country, type: string, required: true}, {name: total, type: double}]}}]
rules: [{type: required_group_by, columns: [country]}, {type: required_filter_columns, columns: [country]}, {type: forbid_unconditional_delete}]
---
# case: another filter and grouping
# job: totals
# finds: RULE_REQUIRED_GROUP_BY_VIOLATION - id (country); RULE_REQUIRED_FILTER_COLUMNS_VIOLATION - amount country
outputs: [{name: out, location: $OUT}]
rules: [{type: required_group_by, columns: [id]}, {type: required_filter_columns, columns: [amount]}]
---
# case: a join
# job: names
# finds: RULE_REQUIRED_JOIN_COLUMNS_VIOLATION - id (customer_id)
outputs: [{name: out, location: $OUT}]
rules: [{type: forbid_cross_join}, {type: required_join_columns, columns: [customer_id]}, {type: required_join_columns, columns: [id]}]
---
# case: a sensitive flow
# job: totals
# beam lacks: rules.sensitiveFlow
inputs: [{name: orders, location: $IN/orders, schema: {fields: [{name: customer_id, type: long, sensitivityTags: [pii]}]}}]
outputs: [{name: out, location: $OUT}]
rules: [{type: forbid_sensitive_flow, tags: [pii]}]
---
# case: lossy casts
# job: copy
# beam lacks: rules.lossyCast
outputs: [{name: out, location: $OUT}]
rules: [{type: forbid_lossy_cast}]
---
# case: proofs of values
# job: copy
# with: staticDataQuality
# beam lacks: option.staticDataQuality
outputs: [{name: out, location: $OUT}]
---
# case: checks on rows
# job: copy
# with: runtimeDataQuality
# beam lacks: option.runtimeDataQuality
outputs: [{name: out, location: $OUT}]
---
# case: roles
# job: copy
# with: roleConsistency
# beam lacks: option.roleConsistency
outputs: [{name: out, location: $OUT}]
---
# case: fingerprints
# job: copy
# with: computeFingerprint
# beam lacks: option.computeFingerprint
outputs: [{name: out, location: $OUT}]
