#pragma once

#include "model/checker.hpp"
#include "value/value.hpp"

namespace grader {

/// One test of a framework.
struct TestCase {
    /// What its framework's adapter finds it by. With none, the case asks for the list of tests.
    std::string id = {};
    /// What its authors call it, which for a hidden test is not the case's name.
    std::string title = {};
    /// A test checks itself, so it always has one.
    std::optional<Value> answer = Value();

    void set_answer(const Value& /*answer*/) {}
    std::vector<const fs::path*> files() const { return {}; }
    std::string digest() const;
};

/// The teacher's test files that are built and run together.
struct TestFiles {
    /// As the suite names them: files, and folders.
    std::vector<std::string> paths = {};
    Files files = {};

    bool operator==(const TestFiles&) const = default;
};

/// A solution is code that unit tests call. The project's rules name the framework.
struct TestTask {
    using Body = TestCase;

    /// Always empty.
    std::vector<Checker> checkers = {};
    /// These are among the project's provided files too.
    TestFiles visible = {};
    /// For the hidden cases, which get a build of their own.
    TestFiles hidden = {};

    bool operator==(const TestTask&) const = default;
};

}  // namespace grader
