// Reads a class as `grader run --students` does, up to where its work would be judged.
#pragma once

#include <doctest/doctest.h>

#include "course/matching.hpp"
#include "course/unjudged_files.hpp"
#include "tests/support/scratch.hpp"
#include "text/strings.hpp"

namespace grader::tests::courses {

class ReadClass {
public:
    explicit ReadClass(const fs::path& source, const HandInRules& rules = {.names = {"sum"}},
                       const DownloadOptions& options = {}) {
        const FileTypes types{{FileType{"python", {".py"}}}};
        std::vector<Student> students = read_download(source, options, types, workspace_);
        if (options.roster != nullptr) add_missing_students(students, *options.roster);
        UnjudgedFiles unjudged(types);
        for (const Student& student : students) {
            FolderListings listings;
            unjudged.note(submissions_.emplace_back(submission_of(student, rules, types, listings)),
                          rules, listings);
            unjudged.finish(student);
        }
        unjudged.warn();
    }

    const std::vector<Submission>& submissions() const { return submissions_; }

    const Submission& of(const std::string& name) const {
        for (const Submission& submission : submissions_) {
            if (submission.name == name) return submission;
        }
        throw std::logic_error("no student is named " + name);
    }

    /// The text of the file that would start, or else "missing" or "CE".
    static std::string work_in(const Submission& submission) {
        if (!submission.settled) return read_own_file(submission.path);
        if (submission.settled->kind == Preparation::Kind::missing) return "missing";
        return submission.settled->kind == Preparation::Kind::compile_error
                   ? "CE"
                   : submission.settled->message;
    }

    /// "kim: right; lee: missing".
    std::string work() const {
        std::vector<std::string> parts;
        parts.reserve(submissions_.size());
        for (const Submission& one : submissions_) parts.push_back(one.name + ": " + work_in(one));
        return join(parts, "; ");
    }

    /// Why their work cannot be judged.
    std::string fault_of(const std::string& name) const {
        return of(name).settled.value_or(Preparation()).message;
    }

    /// The text of a file that lies beside the one that would start.
    std::string beside(const std::string& name, const std::string& file) const {
        return read_own_file(of(name).path.parent_path() / file);
    }

private:
    Workspace workspace_;
    std::vector<Submission> submissions_;
};

}  // namespace grader::tests::courses
