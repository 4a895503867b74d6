#pragma once

#include "engine/value/KeyTable.h"

namespace stagelight {

/// A dictionary in insertion order. With a flavour, an immortal type, it is a relative with the same layout,
/// such as a Counter or one of Scala's maps.
class Dict final : public Object {
public:
    explicit Dict(const Type *flavour = nullptr) : Object(Kind::Dict), flavour(flavour) {}

    const Type *type() const override { return flavour; }
    /// Gives the keys.
    Ref<Iterator> iterate() override;
    std::optional<std::int64_t> length() const override { return static_cast<std::int64_t>(table.size()); }

    KeyTable table;
    Value fallback; ///< Makes the value for a missing key, in flavours that do.
    const Type *const flavour;
};

} // namespace stagelight
