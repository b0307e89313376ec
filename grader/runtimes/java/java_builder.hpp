#pragma once

#include "runtimes/java/jvm_builder.hpp"

namespace grader {

class JavaBuilder : public JvmBuilder {
public:
    using JvmBuilder::JvmBuilder;

    std::optional<std::string> why_unparsable(const ProvidedFile& file) const override;

private:
    Server describe_server() const override;
};

}  // namespace grader
