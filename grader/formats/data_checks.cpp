#include "formats/data_checks.hpp"

namespace grader {

const std::vector<std::string>& ValidatorArguments::of(const Validator& validator) const {
    for (const std::string& name : {validator.name, fs::path(validator.name).stem().string()}) {
        if (const auto own = by_name.find(name); own != by_name.end()) return own->second;
    }
    return common;
}

}  // namespace grader
