#include "engine/trace/Trace.h"

#include <fmt/format.h>

namespace stagelight::trace {

std::string Failure::describe(const SourceFile &source, const std::vector<Operator> &operators) const {
    std::string text = diagnostic.describe(source);
    if (op >= 0 && partition >= 0) {
        const Operator &failed = operators.at(op);
        text += fmt::format("It happened in {} (line {}), in partition {}{}.\n", failed.name,
                            source.locate(failed.span.begin).line, partition,
                            record ? ", on the record " + *record : "");
    }
    return text;
}

} // namespace stagelight::trace
