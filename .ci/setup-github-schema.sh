# Sourced by .ci/run. With RELNOTES_GITHUB_SCHEMA set, the fake GitHub also checks every query that it
# is sent against the schema that GitHub publishes.
github_schema_folder=$(mktemp -d)
npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$github_schema_folder" @octokit/graphql-schema@16.0.0
export RELNOTES_GITHUB_SCHEMA="$github_schema_folder/node_modules/@octokit/graphql-schema/schema.json"
test -s "$RELNOTES_GITHUB_SCHEMA"
