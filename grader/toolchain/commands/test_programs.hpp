// For frameworks whose own tool makes several executables, such as one for each package. Each obeys
// toolchain/framework.hpp for its own tests, but is only asked `list ID` and `run ID`. Every id
// starts with the number of its program and a space.
#pragma once

#include "toolchain/commands/command_builder.hpp"
#include "toolchain/runtime.hpp"

namespace grader {

struct TestProgram {
    CompileUnit unit;
    /// The rest of the id with which it is asked for its list.
    std::string subject;
};

class TestProgramsBuilder : public CommandBuilder {
public:
    using CommandBuilder::CommandBuilder;

protected:
    /// Builds `programs` in place of the recipe's own. They run among `files`.
    Compiled build_programs(BuildRecipe recipe, std::vector<TestProgram> programs,
                            const Commands& commands, Files files, const Target& target);
};

class TestProgramsRuntime : public Runtime {
public:
    using Runtime::Runtime;

    void follow_command() override;
    LaunchPlan plan(const Launch& launch) override;

private:
    std::unique_ptr<Runtime> by_commands_ = kind_named<RuntimeKind>(by_commands).make(context());
};

/// The teacher's files that Target::tests names or holds.
std::vector<fs::path> offered_test_files(const Target& target);

}  // namespace grader
