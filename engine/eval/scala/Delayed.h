#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// A function without parameters that stands for its result: an argument passed by name, or a lazy val.
class Delayed final : public Object {
public:
    enum class Evaluation : std::uint8_t { EachTime, Once };

    Delayed(Value function, Evaluation evaluation) : function(std::move(function)), evaluation(evaluation) {}
    Value get();

    bool isPure(std::vector<const Object *> &seen) const override;
    void serialize(Writer &out) const override;

private:
    Value function; ///< Unbound once it is no longer needed.
    Value result;
    Evaluation evaluation;
};

} // namespace stagelight
