// A builder or a runtime supplies the files itself, and takes from a definition's command all that
// is left: the tool, any launcher in front of it, and the flags. Only placeholders decide what that
// is, and never the name of a program.
#pragma once

#include "os/error.hpp"
#include "toolchain/spec.hpp"

namespace grader {

/// A builder or a runtime cannot obey a command. The message quotes the command, and says why.
class UnfitCommand : public JudgeError {
public:
    UnfitCommand(const Words& command, const std::string& cause);
};

/// Without {sources}, {main}, {flags} and the option that takes {out}. Other placeholders stay.
/// Throws UnfitCommand if a file is named in another way, as within a line for a shell.
Words own_words(const Words& command);

/// The compile commands that run as they are written, around the one that a builder takes over.
struct OtherSteps {
    std::vector<Words> before = {};
    std::vector<Words> after = {};
    /// It may check or change the sources, so whole programs go through it as well.
    Words wrapper = {};
};

struct CompileSteps {
    /// The last that makes {out} of the sources, or else the last that takes any. Empty if none
    /// does.
    Words compiler = {};
    OtherSteps others = {};
};

CompileSteps split_steps(const std::vector<Words>& steps);

}  // namespace grader
