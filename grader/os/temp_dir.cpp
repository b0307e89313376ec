#include "os/temp_dir.hpp"

#include <cstdlib>

#include "os/error.hpp"
#include "os/machine.hpp"

namespace grader {

TempDir::TempDir() : TempDir(environment_variable("TMPDIR").value_or("/tmp")) {}

TempDir::TempDir(const fs::path& parent) {
    std::string pattern = fs::absolute(parent / "grader-XXXXXX").string();
    if (::mkdtemp(pattern.data()) == nullptr) {
        throw_errno("cannot create a temporary folder in " + parent.string());
    }
    path_ = pattern;
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void TempDir::clear() const {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_, error)) {
        if (!error) fs::remove_all(entry.path(), error);
    }
    if (error) throw_errno("cannot empty " + path_.string(), error.value());
}

}  // namespace grader
