#include "check/function_checker.hpp"

#include "text/strings.hpp"
#include "value/wire.hpp"

namespace grader {

Task checker_function_task() {
    return {FunctionTask{.signature = {"check", {{"json", Scalar::string}}, Scalar::string},
                         .takes_json = true}};
}

FunctionChecker::FunctionChecker(const CheckerProgram& program)
    : settings_(program.settings()), runner_(program.compiled().open({bounds_of(settings_)})) {}

Opinion FunctionChecker::check(const Signature& signature, const Array& arguments,
                               const Value& expected, const Value& actual) {
    // The text of a value that fits a type is JSON.
    std::vector<std::string> members;
    for (const Value& argument : arguments)
        members.push_back(to_string(Value{signature.parameters.at(members.size()).name}) + ": " +
                          to_string(argument));
    const std::string request =
        encode(Array{{"[{" + join(members, ", ") + "}, " + to_string(expected) + ", " +
                      to_string(actual) + "]"}});
    const Outcome outcome = runner_->start({request, bounds_of(settings_)})->wait();
    return read_opinion(settings_, outcome, {}, {});
}

}  // namespace grader
