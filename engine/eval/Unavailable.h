#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// Stands for something imported that Stagelight lacks. Importing it is harmless; the first use stops the
/// program and names it.
class Unavailable final : public Object {
public:
    explicit Unavailable(std::string name) : name(std::move(name)) {}

    const Type *type() const override { refuse(); }
    Value attribute(const Value & /*member*/) override { refuse(); }
    bool equals(const Value & /*other*/) const override { refuse(); }
    std::optional<std::uint64_t> keyHash() const override { refuse(); }
    std::optional<std::string> repr() const override { refuse(); }
    Ref<Iterator> iterate() override { refuse(); }
    std::optional<std::int64_t> length() const override { refuse(); }
    bool isCallable() const override { refuse(); }
    Value call(Arguments /*arguments*/) override { refuse(); }
    void serialize(Writer &out) const override;

    const std::string name; ///< Dotted, as it was imported.

private:
    [[noreturn]] void refuse() const;
};

} // namespace stagelight
