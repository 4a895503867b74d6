#pragma once

#include "engine/api/SparkObjects.h"

/// The two kinds of variable that the driver and its tasks share.
namespace stagelight {

/// A value that tasks read as it was when it was broadcast. A task unpacks it once, and only if it asks.
class Broadcast final : public SparkObject {
public:
    struct Sent {
        int id = 0;
        std::string bytes;
        bool isDestroyed = false;
    };

    Broadcast(Sent &sent, Value own)
        : SparkObject(*Binding::current().broadcastType), sent(sent), own(std::move(own)) {}
    static Value create(const Value &value);

    const Value &value();
    std::optional<std::string> repr() const override;
    void serialize(Writer &out) const override;

    Sent &sent; ///< The Driver keeps it for the whole run.

private:
    Value own;
};

/// Tasks add to their own copy, which starts at zero; the driver adds those up as tasks succeed.
class Accumulator final : public SparkObject {
public:
    enum class Style : std::uint8_t {
        Python,     ///< Any value, added with `+` or by the program's AccumulatorParam.
        Long,       ///< (sum, count)
        Double,     ///< (sum, count)
        Collection, ///< A list.
    };
    struct Rule {
        Style style = Style::Python;
        Value zero;
        Value parameter; ///< Python's AccumulatorParam, or Unbound.
    };

    Accumulator(std::int64_t id, Rule rule, Value name, bool isInTask);
    static Value create(Rule rule, Value start, Value name);

    void add(const Value &term);
    void merge(const Value &update);
    /// Only on the driver.
    Value value() const;
    std::optional<std::string> repr() const override;
    bool setAttribute(const Value &attribute, const Value &value) override;
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
    void serialize(Writer &out) const override;

    const std::int64_t id;
    const Rule rule;
    const Value name;
    Value state; ///< On the driver.

private:
    Value &current();
    bool isInTask;
};

} // namespace stagelight
