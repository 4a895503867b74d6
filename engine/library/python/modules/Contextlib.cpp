#include "engine/library/python/modules/Contextlib.h"

#include "engine/library/python/Streams.h"
#include "engine/library/python/modules/Modules.h"

namespace stagelight::py {
namespace {

/// The streams that stand in for standard output, the innermost last.
struct Redirections {
    std::vector<Value> targets;
};

std::vector<Value> &outputTargets() {
    return Runtime::current().state<Redirections>().targets;
}

const Type &redirectionType();

class Redirection final : public Object {
public:
    explicit Redirection(Value target) : target(std::move(target)) {}

    const Type *type() const override { return &redirectionType(); }

    const Value target;
};

const Type &redirectionType() {
    static const Type &type = builtinType({
        .name = "contextlib.redirect_stdout",
        .methods =
            {
                withEffects(special("__enter__", "",
                                    [](Call &call) {
                                        return outputTargets().emplace_back(call.self<Redirection>().target);
                                    })),
                withEffects(special("__exit__", "*error",
                                    [](Call &) {
                                        if (!outputTargets().empty()) {
                                            outputTargets().pop_back();
                                        }
                                        return Value::none();
                                    })),
            },
    });
    return type;
}

} // namespace

void printOutput(std::string_view text) {
    const Value target = outputTargets().empty() ? Value() : outputTargets().back();
    if (!target.isBound() || target.isIdentical(consoleStream(ConsoleStream::Output))) {
        Runtime::current().console.output(text);
    } else if (!target.isNone()) {
        invoke("write", {target, Value::string(text)});
    }
}

void defineContextlib(StandardModule &module) {
    module.addFunctions(
        {{"redirect_stdout", "new_target", "Sends what is printed to a stream, within a `with`.", "",
          [](Call &call) -> Value { return make<Redirection>(call[0]); }}});
}

} // namespace stagelight::py
