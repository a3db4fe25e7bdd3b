version: "1"
policies:
  - {id: owned, type: require_extension, key: owner}
