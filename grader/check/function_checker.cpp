#include "check/function_checker.hpp"

#include "text/strings.hpp"
#include "value/wire.hpp"

namespace grader {

Task checker_function_task() {
    return {FunctionTask{.signature = {"check", {{"json", Scalar::string}}, Scalar::string},
                         .takes_json = true}};
}

FunctionChecker::FunctionChecker(const CheckerProgram& program)
    : settings_(program.settings()),
      runner_(
          program.compiled().open({static_cast<uint64_t>(settings_.memory_mb) * mebibyte,
                                   std::chrono::milliseconds(settings_.time_ms), Isolation::shared,
                                   static_cast<uint64_t>(settings_.output_mb) * mebibyte})) {}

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
    const std::chrono::milliseconds time(settings_.time_ms);
    const Outcome outcome = runner_
                                ->start({request, time, time + std::chrono::seconds(1),
                                         static_cast<uint64_t>(settings_.output_mb) * mebibyte})
                                ->wait();
    return read_opinion(settings_, outcome, {}, {});
}

}  // namespace grader
