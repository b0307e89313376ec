// Keeps the text of a suite's provided files, which may hold hidden cases, out of messages.
//
// A solution can make a compiler quote anything that it reads, in any disguise. So the messages
// that are shown come from compiling once more without the secrets: first with stand-ins for the
// values in the provided files, and if that does not show the fault, with those files empty. The
// real messages only choose among these lines, since the change may cause errors of its own.
#pragma once

#include <functional>
#include <unordered_set>

#include "toolchain/target.hpp"

namespace grader {

/// The lines of provided code that the submission's own files do not have too.
class ProvidedLines {
public:
    /// `all` holds the provided files among the others.
    ProvidedLines(const Files& provided, const Files& all);

    /// Where the one that ends `line` starts, or npos.
    size_t find_in(std::string_view line) const;
    std::string removed_from(std::string_view text) const;

private:
    std::unordered_set<std::string> starts_;
};

/// `errors` are what `compile` gave for `source`, whose files include the `provided` ones.
std::string errors_without_provided_text(const std::string& errors, const SourceSet& source,
                                         const Files& provided,
                                         const std::function<Compiled(const SourceSet&)>& compile);

}  // namespace grader
