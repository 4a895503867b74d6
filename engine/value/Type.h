#pragma once

#include "engine/value/KeyTable.h"

namespace stagelight {

/// A class, built in or defined by the program: its name, its ancestors and its members.
class Type : public Object {
public:
    /// How tuples, lists and dicts of this type compare.
    enum class Comparison : std::uint8_t { ByItems, ByItemsNeverKey, ByTypeAndItems, ByIdentity };

    /// `ancestors` is in lookup order, without the type itself.
    explicit Type(std::string name, std::vector<Ref<const Type>> ancestors = {});

    const std::string &name() const { return typeName; }
    const std::vector<Ref<const Type>> &ancestors() const { return lookupOrder; }
    /// A member of this type or an ancestor, or null.
    const Value *find(const Value &member) const;
    /// The position of a field in tuples of this shape, or -1.
    int fieldIndex(const Value &field) const;
    /// Copies of a class that went to another thread are still the same class.
    bool isSame(const Type &other) const { return identity == other.identity; }
    bool isSubtypeOf(const Type &other) const;

    /// Reads a member through the type itself, as in `str.strip`.
    Value attribute(const Value &member) override;
    bool equals(const Value &other) const override {
        return other.is(Kind::Type) && isSame(other.as<Type>());
    }
    std::optional<std::uint64_t> keyHash() const override { return identity; }
    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override;
    bool isPure(std::vector<const Object *> &seen) const override;
    void dropReferences() override { members.clear(); }

    KeyTable members;
    std::vector<Value> fields;
    Value constructor; ///< What calling the type calls.
    Comparison comparison = Comparison::ByItems;
    /// Members that the real type has and this one lacks, so that using one is not called a mistake.
    std::vector<std::string_view> lacking;
    std::uint64_t identity;

protected:
    /// For a type that is read back from bytes, whose ancestors may refer to it.
    void setAncestors(std::vector<Ref<const Type>> ancestors) { lookupOrder = std::move(ancestors); }

private:
    std::string typeName;
    std::vector<Ref<const Type>> lookupOrder;
};

/// Asks Object::isPure of any value, once per object.
bool isPure(const Value &value, std::vector<const Object *> &seen);

} // namespace stagelight
