#include "engine/eval/Unavailable.h"

#include "engine/value/ProgramError.h"
#include "engine/value/Serialization.h"

namespace stagelight {

void Unavailable::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value { return make<Unavailable>(std::string(in.readText())); });
    out.writeText(name);
}

void Unavailable::refuse() const {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> libraries{
        {{"spark.ml", "MLlib"},
         {"spark.graphx", "GraphX"},
         {"graphframes", "GraphFrames"},
         {".streaming", "streaming"}}};
    for (const auto &[part, library] : libraries) {
        if (name.find(part) != std::string::npos) {
            unsupported(std::string(library) + " (" + name + ")");
        }
    }
    unsupported(name);
}

} // namespace stagelight
