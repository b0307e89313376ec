#include "import/node_class.hpp"

#include <array>

#include "import/pattern.hpp"
#include "os/error.hpp"

namespace grader::importer {
namespace {

struct KnownNode {
    const char* telling_words;
    const char* fields;
    const char* notation;
    /// How many links the notation holds, where it is not all.
    int children = 0;
};

constexpr std::array<KnownNode, 5> known_nodes = {{
    {"(?i)quad-?tree",
     "val:bool isLeaf:bool topLeft:Node topRight:Node bottomLeft:Node bottomRight:Node", "tree"},
    {"(?i)linked list.*random pointer", "val:int next:Node random:Node", "list"},
    {"(?is)graph.*neighbors", "val:int neighbors:Node[]", "adjacency"},
    {"(?i)next pointer.*next right", "val:int left:Node right:Node next:Node", "tree", 2},
    {"(?i)\\bn-?ary.tree", "val:int children:Node[]", "children"},
}};

}  // namespace

void note_node_class(const DeclaredType& type, const std::string& statement_text, SuiteJson& task) {
    if (type.base != "Node") return;
    for (const KnownNode& known : known_nodes) {
        if (!has_match(statement_text, known.telling_words)) continue;
        SuiteJson node;
        for (const Match& field : find_matches(known.fields, R"((\w+):(\S+))")) {
            node["fields"].push_back({{"name", field[1]}, {"type", field[2]}});
        }
        node["notation"] = known.notation;
        if (known.children > 0) node["children"] = known.children;
        task["nodes"] = {{"Node", node}};
        return;
    }
    throw InputError(
        "its class Node is none of those that import knows; write the suite's `nodes` by hand");
}

}  // namespace grader::importer
