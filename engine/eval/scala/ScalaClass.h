#pragma once

#include "engine/syntax/SyntaxTree.h"
#include "engine/value/Type.h"

namespace stagelight {

/// What the text of a class, trait or object says. It is immortal while its module lives.
class ClassShape final : public Object {
public:
    struct Field {
        Value name;
        ast::TypeName type;
    };

    std::string name;
    std::vector<Field> fields; ///< A case class's first parameter list.
    std::vector<Value> variables;
    bool isCase = false;
    bool isObject = false;
    /// An instance is more than its case fields: it has other fields, or its own idea of equality.
    bool hasState = false;
};

/// A class of the program. Its `constructor` fills in a new instance, which is its first argument and its
/// result. The instances of a case class without state are tuples.
class ScalaClass final : public Type {
public:
    /// `parents` are as written, the superclass first.
    static Ref<ScalaClass> create(const ClassShape &shape, std::span<const Value> parents);
    explicit ScalaClass(const ClassShape &shape);

    Value allocate() const;
    /// The member that `super.name` means inside this class, for an instance of `actual`.
    const Value *findAbove(const Type &actual, const Value &name) const;

    Value attribute(const Value & /*member*/) override { return {}; }
    Value call(Arguments arguments) override;
    bool isPure(std::vector<const Object *> &seen) const override;
    void serialize(Writer &out) const override;
    void dropReferences() override;

    const ClassShape &shape;

private:
    void inherit(std::vector<Ref<const Type>> ancestors);

    bool makesTuples = false;
};

/// An instance of a class of the program, or of a library class such as an exception.
class Instance final : public Object {
public:
    explicit Instance(Ref<const Type> ownType) : ownType(std::move(ownType)) {}

    /// Null for a library class.
    const ClassShape *shape() const;
    bool isVariable(const Value &field) const;

    const Type *type() const override { return ownType.get(); }
    Value attribute(const Value &name) override;
    bool equals(const Value &other) const override;
    std::optional<std::uint64_t> keyHash() const override;
    bool isPure(std::vector<const Object *> &seen) const override;
    void serialize(Writer &out) const override;

    KeyTable fields;
    bool isStarted = false; ///< For an `object`, whose body runs when it is first used.

private:
    Ref<const Type> ownType;
};

/// The case class of this name that the running thread defined last, or Unbound.
Value caseClassNamed(std::string_view name);
/// The program's own definition of a member for this value, such as its toString, or null.
const Value *overrideOf(const Value &value, std::string_view member);
/// The fields of a tuple, or of an instance of a case class, as a tuple. Unbound for anything else.
Value productOf(const Value &value);
/// Sets a field while a constructor runs.
void initializeField(const Value &instance, const Value &name, Value value);

} // namespace stagelight
