// Keeps the imports among a program's files working when the files move.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "submission/source_set.hpp"

namespace grader {

/// Where a file, or a path that stands for one, will lie. Nothing leaves an import as it is.
using NewPlace = std::function<std::optional<fs::path>(const fs::path&)>;

/// The text of the file at `path`, with the paths that it imports as they must be after a move.
/// `files` is the program before it.
std::string with_imports_moved(const fs::path& path, const Files& files, const NewPlace& new_place);

/// Whether its importers still find it after `move_files`.
bool can_move(const fs::path& file);

using Moves = std::map<fs::path, fs::path>;

/// Imports then reach each file at its new place alone, since a copy would have classes and a state
/// of its own. What a script leaves behind is a forwarder, or else a copy for computed paths.
void move_files(SourceSet& program, const Moves& moves, const Files& provided,
                const FileType& type);

}  // namespace grader
