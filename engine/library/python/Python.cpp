#include "engine/library/python/Python.h"

#include "engine/library/python/Builtins.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Set.h"

namespace stagelight {
namespace {

class PythonLanguage final : public PythonSemantics {
public:
    const Type &typeOf(const Value &value) const override { return py::typeOf(value); }
    bool isTrue(const Value &value) const override { return py::truth(value); }
    bool less(const Value &left, const Value &right) const override { return py::less(left, right); }
    std::int64_t partitionHash(const Value &key) const override { return py::portableHash(key); }
    std::string toText(const Value &value) const override { return py::str(value); }
    std::string toRepr(const Value &value) const override { return py::repr(value); }
    Ref<Iterator> iterate(const Value &value) const override { return py::iterate(value); }

    Value builtin(std::string_view name) const override { return py::builtin(name); }
    [[noreturn]] void missingName(std::string_view name, std::vector<std::string> known) const override {
        py::missingName(name, std::move(known));
    }
    [[noreturn]] void missingAttribute(const Value &object, std::string_view name) const override {
        py::missingAttribute(object, name);
    }
    bool isMutator(std::string_view method) const override {
        return py::isAmong(method, "add append appendleft clear close difference_update discard extend "
                                   "extendleft flush insert intersection_update "
                                   "move_to_end pop popitem popleft read readline readlines remove reverse "
                                   "rotate seek send setdefault sort subtract "
                                   "symmetric_difference_update update write writeheader writelines writerow "
                                   "writerows __next__ __setitem__");
    }
    Value exceptionFor(const ProgramError &error) const override { return py::exceptionFor(error); }
    ProgramError errorFor(const Value &exception) const override { return py::errorFor(exception); }

    Primitive binary(ast::BinaryOperator op) const override { return py::binaryPrimitive(op); }
    Primitive augmented(ast::BinaryOperator op) const override { return py::augmentedPrimitive(op); }
    Primitive comparison(ast::ComparisonOperator op) const override { return py::comparisonPrimitive(op); }
    Value unary(ast::UnaryOperator op, const Value &operand) const override { return py::unary(op, operand); }
    Primitive subscript() const override { return py::subscriptPrimitive(); }
    void setItem(const Value &object, const Value &index, Value value) const override {
        py::setItem(object, index, std::move(value));
    }
    void deleteItem(const Value &object, const Value &index) const override { py::deleteItem(object, index); }
    void setAttribute(const Value &object, const Value &name, const Value &value) const override {
        py::assignAttribute(object, name, value);
    }

    Value makeInteger(std::string_view digits, int base) const override {
        return py::parseInteger(digits, base);
    }
    Value makeBytes(std::string_view bytes) const override { return py::makeBytes(std::string(bytes)); }
    Value makeSlice(Value start, Value stop, Value step) const override {
        return py::makeSlice(std::move(start), std::move(stop), std::move(step));
    }
    Value makeSet(std::vector<Value> items, bool isConstantDisplay) const override {
        const bool isFolded = isConstantDisplay && items.size() > 2;
        const Value set = py::Set::of(makeList(std::move(items)), false);
        // CPython's compiler folds the items into a frozenset and refills that once; the program merges it.
        return isFolded ? Value(py::Set::of(py::Set::of(makeList(collect(set)), true), false)) : set;
    }
    Value makeClass(const std::string &name, std::span<const Value> bases, KeyTable members,
                    const std::vector<std::string> &annotatedNames) const override {
        return py::makeClass(name, bases, std::move(members), annotatedNames);
    }
    std::string format(const Value &value, char conversion, std::string_view spec) const override {
        return py::formatValue(value, conversion, spec);
    }
    bool catches(const Value &handled, const Value &exception) const override {
        bool isCaught = false;
        for (const Value &one : handled.is(Kind::Tuple) ? itemsOf(handled) : std::span(&handled, 1)) {
            if (!one.is(Kind::Type) || !one.as<Type>().isSubtypeOf(pythonExceptionType("BaseException"))) {
                fail("TypeError", "catching classes that do not inherit from BaseException is not allowed");
            }
            isCaught = isCaught || py::isInstance(exception, one.as<Type>());
        }
        return isCaught;
    }
};

} // namespace

const PythonSemantics &python() {
    static const PythonLanguage language;
    return language;
}

std::string_view typeName(const Value &value) {
    return py::typeOf(value).name();
}

} // namespace stagelight
