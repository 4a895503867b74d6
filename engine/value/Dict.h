#pragma once

#include "engine/value/KeyTable.h"

namespace stagelight {

/// A dictionary in insertion order. With a flavour, an immortal type, it is a relative with the same layout,
/// such as a Counter or one of Scala's maps.
class Dict : public Object {
public:
    explicit Dict(const Type *flavour = nullptr) : Object(Kind::Dict), flavour(flavour) {}

    const Type *type() const override { return flavour; }
    /// Gives the keys.
    Ref<Iterator> iterate() override;
    std::optional<std::int64_t> length() const override { return static_cast<std::int64_t>(table().size()); }

    STAGELIGHT_INLINE const KeyTable &table() const {
        if (isLent) {
            takeTableBack();
        }
        return own;
    }
    KeyTable &table() { return const_cast<KeyTable &>(std::as_const(*this).table()); }

    Value fallback; ///< Makes the value for a missing key, in flavours that do.
    const Type *const flavour;

protected:
    /// For a subclass that can make the table again, in recallTable, when it is next needed.
    KeyTable lendTable();

private:
    virtual KeyTable recallTable() const { return {}; }
    STAGELIGHT_OUT_OF_LINE void takeTableBack() const;

    mutable bool isLent = false;
    mutable KeyTable own;
};

} // namespace stagelight
