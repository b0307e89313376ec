#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): the library's name
class App;
}

namespace grader {

struct OptionInfo {
    /// With their dashes. None for an argument that goes by its position.
    std::vector<std::string> names;
    /// Empty for a flag.
    std::string placeholder;
    std::string help;
    bool is_required = false;
};

/// Ends a command that was called with --help.
struct HelpWanted {
    std::string text;
    std::vector<OptionInfo> options;
};

/// Declares and parses one command's arguments. It keeps CLI11, which is slow to compile, in one
/// file. Targets must last until `parse` ends.
class Arguments {
public:
    Arguments(const std::string& command, const std::string& summary, const std::string& examples,
              std::vector<std::string> words);
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments();

    void positional(const std::string& name, std::string& target, const std::string& help);
    void positionals(const std::string& name, std::vector<std::string>& target,
                     const std::string& help);
    void flag(const std::string& names, bool& target, const std::string& help);

    /// `usage` is the names and the placeholder: "-j,--jobs N".
    void text(const std::string& usage, std::optional<std::string>& target,
              const std::string& help);
    /// One that may be given several times.
    void texts(const std::string& usage, std::vector<std::string>& target, const std::string& help);
    void required_text(const std::string& usage, std::string& target, const std::string& help);
    void choice(const std::string& names, std::string& target,
                const std::vector<std::string>& choices, const std::string& help);

    /// One whose choice may be left out, which gives an empty text.
    void optional_choice(const std::string& name, std::optional<std::string>& target,
                         const std::vector<std::string>& choices, const std::string& help);
    /// For int64_t, uint64_t and double. Only decimal digits count: 010 is ten.
    template <class Number>
    void number(const std::string& usage, std::optional<Number>& target, Number least, Number most,
                const std::string& help);

    /// Throws InputError or HelpWanted.
    void parse();

private:
    std::unique_ptr<CLI::App> app_;
    std::vector<std::string> words_;
};

}  // namespace grader
