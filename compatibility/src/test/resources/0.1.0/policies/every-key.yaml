version: "1"
policies:
  - {id: owned, type: require_extension, key: owner, value: logistics, description: Someone answers the pager.}
  - {id: paged, type: require_extension_if, ifKey: tier, ifValue: 1, thenKey: pager, thenValue: always}
  - {id: pii-in-catalog, type: require_catalog, technology: delta, scope: outputs, when: {sensitivityTag: pii}}
  - {id: keyed, type: require_field, name: id, fieldType: long, scope: inputs}
  - {id: snake-case, type: field_naming_convention, pattern: "[a-z][a-z0-9_]*", mode: warn}
  - {id: columnar, type: require_format, formats: [parquet, delta]}
  - {id: described, type: require_dataset_description}
  - {id: typed, type: require_dataset_type, types: [SOURCE, DATA_ASSET]}
  - {id: absolute, type: require_absolute_location}
  - {id: narrow, type: max_fields, limit: 200}
exemptions:
  - {contractId: legacy_export, policyIds: [owned, paged], reason: Moving to a new team., reviewBy: 2027-06-30}
inject:
  rules: [{type: forbid_cross_join}, {type: forbid_sensitive_flow, tags: [pii]}]
  minVerificationOptions: {rejectUndeclaredInputs: true, staticDataQuality: true}
customPolicyTypes: {max_fields: com.example.MaxFields}
