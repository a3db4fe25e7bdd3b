version: "1"
policies:
  - {id: owned, type: require_extension, key: owner}
inject:
  rules: [{type: forbid_lossy_cast}]
  minVerificationOptions: {runtimeDataQuality: true}
