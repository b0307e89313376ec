// A plugin for GCC, loaded only while a header is precompiled. GCC puts off instantiating the
// templates that a header uses until the end of the file, so every file that includes the header
// would do it again. This does it once, at the header's last declaration.
//
// The functions are declared here because GCC's plugin headers are a package of their own. Where a
// GCC lacks one of them, the plugin does not load, and the header is precompiled without it.

#include <cstring>

namespace grader {

/// The judge appends a declaration of this name to the header.
constexpr const char* last_declaration = "__grader_end_of_header";

}  // namespace grader

union tree_node;

void instantiate_pending_templates(int retries);
const char* lang_decl_name(tree_node* declaration, int verbosity, bool translates);

extern "C" {

int get_named_event_id(const char* name, int inserts);
void register_callback(const char* plugin, int event, void (*callback)(void*, void*), void* data);

// NOLINTNEXTLINE(readability-identifier-naming): GCC looks for this name.
int plugin_is_GPL_compatible;

int plugin_init(void* /*arguments*/, void* /*version*/) {
    const auto on_declaration = [](void* declaration, void* /*data*/) {
        const char* name = lang_decl_name(static_cast<tree_node*>(declaration), 0, false);
        if (std::strcmp(name, grader::last_declaration) == 0) instantiate_pending_templates(0);
    };
    const int event = get_named_event_id("PLUGIN_FINISH_DECL", 0);
    if (event < 0) return 1;
    register_callback("instantiate-early", event, on_declaration, nullptr);
    return 0;
}

}  // extern "C"
