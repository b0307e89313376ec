#include "model/task.hpp"

#include "value/digest.hpp"
#include "value/wire.hpp"

namespace grader {
namespace {

Signature as_called(Signature signature, const CallRules& rules) {
    for (size_t index = signature.parameters.size(); index-- > 0;) {
        if (rules.of(index).tail_of)
            signature.parameters.erase(signature.parameters.begin() +
                                       static_cast<ptrdiff_t>(index));
    }
    return signature;
}

Interface interface_with(const Signature& entry, const CallRules& rules, const NodeTypes& nodes) {
    Interface interface { as_called(entry, rules) };
    for (const NodeType& node : nodes) interface.nodes.push_back(node.shape);
    interface.result = rules.result;
    for (size_t index = 0; interface.result && index < rules.result.value_or(0); ++index) {
        if (rules.of(index).tail_of) --*interface.result;
    }
    return interface;
}

}  // namespace

std::string CallCase::digest() const {
    return digest_of_fields(
        {{"input", encode(arguments)}, {"expected", answer ? encode(*answer) : ""}});
}

std::string TestCase::digest() const {
    return digest_of_fields({{"test", id}});
}

const Signature& ClassTask::input_signature() {
    static const Signature names{
        "", {{"calls", Scalar::nothing}, {"args", Scalar::nothing}}, Scalar::nothing};
    return names;
}

std::optional<Interface> interface_of(const Task& task) {
    if (const auto* function = std::get_if<FunctionTask>(&task.kind))
        return interface_with(function->signature, function->rules, function->nodes);
    const auto* own = std::get_if<ClassTask>(&task.kind);
    if (own == nullptr) return std::nullopt;
    Interface interface =
        interface_with(own->constructor.signature, own->constructor.rules, own->nodes);
    interface.is_class = true;
    for (const Method& method : own->methods)
        interface.methods.push_back(as_called(method.signature, method.rules));
    return interface;
}

}  // namespace grader
