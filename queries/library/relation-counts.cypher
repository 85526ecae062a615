// How many edges of each type a release has.
//
// $build: the release.
MATCH (:Verbgraph {build: $build})-[edge]->(:Verbgraph)
RETURN type(edge) AS type, count(*) AS edges
