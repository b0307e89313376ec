#include "cli/arguments.hpp"

#include <spdlog/fmt/fmt.h>
#include <CLI/CLI.hpp>

#include <charconv>
#include <filesystem>

#include "os/error.hpp"
#include "text/strings.hpp"

namespace grader {
namespace {

constexpr const char* unstated_choice = "unstated";

CLI::Option* add_valued(CLI::App& app, const std::string& usage, const std::string& help,
                        const std::function<void(const std::string&)>& store) {
    const size_t space = usage.find(' ');
    return app.add_option_function<std::string>(usage.substr(0, space), store, help)
        ->type_name(usage.substr(space + 1))
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
}

void require_choice(const std::string& names, const std::vector<std::string>& choices,
                    const std::string& value) {
    if (std::ranges::count(choices, value) == 0)
        throw InputError(
            fmt::format("{} takes {}, not \"{}\"", names, join(choices, " or "), value));
}

std::string option_hint(const CLI::App& app, const std::vector<std::string>& words) {
    std::vector<std::string> known;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    for (const std::string& word : words) {
        const std::string name = word.substr(0, word.find('='));
        const auto nearest = name.starts_with("--") ? nearest_word(name, known) : std::nullopt;
        if (nearest && *nearest != name) return "; did you mean " + *nearest + "?";
    }
    return {};
}

std::vector<OptionInfo> describe_options(const CLI::App& app) {
    std::vector<OptionInfo> described;
    for (const CLI::Option* option : app.get_options()) {
        if (option == app.get_help_ptr()) continue;
        OptionInfo info{{},
                        option->get_expected_max() > 0 ? option->get_type_name() : "",
                        option->get_description(),
                        option->get_required()};
        for (const std::string& name : option->get_snames()) info.names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) info.names.push_back("--" + name);
        if (info.names.empty())
            info.placeholder = option->get_name(true) + (info.is_required ? "" : "...");
        described.push_back(std::move(info));
    }
    return described;
}

}  // namespace

Arguments::Arguments(const std::string& command, const std::string& summary,
                     const std::string& examples, std::vector<std::string> words)
    : app_(std::make_unique<CLI::App>(summary, command)), words_(std::move(words)) {
    app_->footer("Examples:\n" + examples);
    app_->get_formatter()->label("TEXT", "");
}

Arguments::~Arguments() = default;

void Arguments::positional(const std::string& name, std::string& target, const std::string& help) {
    app_->add_option(name, target, help)->required()->option_text(" ");
}

void Arguments::positionals(const std::string& name, std::vector<std::string>& target,
                            const std::string& help) {
    // CLI11 reads a name in brackets as a list when it fills a vector. So it is given only the
    // first, and the others are taken from what it leaves over.
    app_->add_option_function<std::string>(
            name, [&target](const std::string& first) { target.push_back(first); }, help)
        ->option_text("...");
    app_->allow_extras()->final_callback([&target, app = app_.get()] {
        bool is_past_options = false;
        for (const std::string& word : app->remaining()) {
            if (!is_past_options && word == "--") {
                is_past_options = true;
            } else if (!is_past_options && word.starts_with('-')) {
                throw CLI::ExtrasError({word});
            } else {
                target.push_back(word);
            }
        }
    });
}

void Arguments::flag(const std::string& names, bool& target, const std::string& help) {
    app_->add_flag(names, target, help);
}

void Arguments::text(const std::string& usage, std::optional<std::string>& target,
                     const std::string& help) {
    add_valued(*app_, usage, help, [&target](const std::string& value) { target = value; });
}

void Arguments::texts(const std::string& usage, std::vector<std::string>& target,
                      const std::string& help) {
    add_valued(*app_, usage, help, [&target](const std::string& value) {
        target.push_back(value);
    })->trigger_on_parse();
}

void Arguments::required_text(const std::string& usage, std::string& target,
                              const std::string& help) {
    add_valued(*app_, usage, help, [&target](const std::string& value) {
        target = value;
    })->required();
}

void Arguments::choice(const std::string& names, std::string& target,
                       const std::vector<std::string>& choices, const std::string& help) {
    add_valued(*app_, names + " " + join(choices, "|"), help,
               [=, &target](const std::string& value) {
                   require_choice(names, choices, value);
                   target = value;
               });
}

void Arguments::optional_choice(const std::string& name, std::optional<std::string>& target,
                                const std::vector<std::string>& choices, const std::string& help) {
    for (auto word = words_.begin(); word != words_.end() && *word != "--"; ++word) {
        if (*word != name) continue;
        // The next word is a path unless it is a choice and names no file.
        std::error_code absent;
        const bool is_stated = word + 1 != words_.end() &&
                               std::ranges::count(choices, word[1]) > 0 &&
                               !std::filesystem::exists(word[1], absent);
        if (!is_stated) word->append("=").append(unstated_choice);
    }
    add_valued(*app_, fmt::format("{} [{}]", name, join(choices, "|")), help,
               [=, &target](const std::string& value) {
                   if (value != unstated_choice) require_choice(name, choices, value);
                   target = value == unstated_choice ? "" : value;
               });
}

template <class Number>
void Arguments::number(const std::string& usage, std::optional<Number>& target, Number least,
                       Number most, const std::string& help) {
    add_valued(*app_, usage, help, [=, &target](const std::string& value) {
        Number parsed{};
        const char* end = value.data() + value.size();
        const auto result = std::from_chars(value.data(), end, parsed);
        if (result.ec != std::errc() || result.ptr != end || !(parsed >= least && parsed <= most)) {
            throw InputError(fmt::format(
                "{} takes a {}number from {} to {}, not \"{}\"", usage.substr(0, usage.find(' ')),
                std::is_integral_v<Number> ? "whole " : "", least, most, value));
        }
        target = parsed;
    });
}

template void Arguments::number(const std::string&, std::optional<int64_t>&, int64_t, int64_t,
                                const std::string&);
template void Arguments::number(const std::string&, std::optional<uint64_t>&, uint64_t, uint64_t,
                                const std::string&);
template void Arguments::number(const std::string&, std::optional<double>&, double, double,
                                const std::string&);

void Arguments::parse() {
    try {
        app_->parse(std::vector<std::string>(words_.rbegin(), words_.rend()));
    } catch (const CLI::CallForHelp&) {
        throw HelpWanted{app_->help(), describe_options(*app_)};
    } catch (const CLI::ParseError& error) {
        throw InputError(fmt::format("{}{}\nSee {} --help.", error.what(),
                                     option_hint(*app_, words_), app_->get_name()));
    }
}

}  // namespace grader
