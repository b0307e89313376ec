#pragma once

#include "toolchain/builder.hpp"

namespace grader {

/// For JavaScript's test frameworks, which compile as they run. It only chooses the files.
class JavaScriptTestBuilder : public Builder {
public:
    using Builder::Builder;

    Compiled build(const SourceSet& sources, const Target& target) override;
};

}  // namespace grader
