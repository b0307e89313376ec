#pragma once

#include <map>
#include <set>

#include "course/students.hpp"

namespace grader {

/// Keeps track of the files that were handed in and count for no problem, so that none is lost in
/// silence.
class UnjudgedFiles {
public:
    explicit UnjudgedFiles(const FileTypes& types) : types_(types) {}

    /// Call it for each problem, and then `finish`. The rules and listings must last until then.
    void note(const Submission& submission, const HandInRules& rules, FolderListings& listings);
    void finish(const Student& student);

    /// One line for each name of a file, with the first students who handed it in.
    void warn() const;

private:
    struct Use {
        Submission submission;
        const HandInRules& rules;
        FolderListings& listings;
    };

    const FileTypes& types_;
    /// Of the student at hand.
    std::vector<Use> uses_;
    std::set<fs::path> judged_;
    /// Also of that student, by the language and the file.
    std::map<std::pair<std::string, fs::path>, bool> is_program_;
    std::map<std::string, std::vector<std::string>> students_by_file_;

    void follow_uses();
    /// Notes which of `candidates` the submission takes in.
    void follow(const Use& use, const std::vector<fs::path>& candidates);
};

}  // namespace grader
