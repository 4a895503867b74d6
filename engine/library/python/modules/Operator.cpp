#include "engine/eval/Attributes.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/modules/Modules.h"

namespace stagelight::py {
namespace {

/// An operator as a function. Folding with it, as `reduceByKey(add)` does, runs the operator's own loop.
class OperatorFunction final : public Object {
public:
    OperatorFunction(std::string_view name, Primitive primitive) : name(name), primitive(primitive) {}

    Value attribute(const Value &member) override {
        return member.asString() == "__name__" ? Value::string(name) : Value();
    }
    std::optional<std::string> repr() const override { return fmt::format("<built-in function {}>", name); }
    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override {
        if (arguments.positional.size() != 2 || !arguments.keywords.empty()) {
            fail("TypeError",
                 fmt::format("{} expected 2 arguments, got {}", name, arguments.positional.size()));
        }
        return primitive.scalar(arguments.positional[0], arguments.positional[1]);
    }
    void foldEach(std::span<Value *const> totals, std::span<const Value *const> values,
                  std::size_t &done) override {
        done = 0;
        primitive.fold(totals, values, done);
    }

private:
    std::string_view name;
    Primitive primitive;
};

/// One value for one key, or a tuple for several.
template <Value (*Get)(const Value &, const Value &)>
Value makeGetter(Call &call) {
    if (call.rest.empty()) {
        fail("TypeError", fmt::format("{} expected 1 argument, got 0", call.native.spec.name));
    }
    return makeClosure(
        [](std::span<const Value> keys, Arguments arguments) -> Value {
            if (arguments.positional.size() != 1) {
                fail("TypeError",
                     fmt::format("a getter expected 1 argument, got {}", arguments.positional.size()));
            }
            if (keys.size() == 1) {
                return Get(arguments.positional.front(), keys.front());
            }
            const Ref<Tuple> picked = Tuple::create(keys.size());
            for (std::size_t index = 0; index < keys.size(); ++index) {
                picked->items()[index] = Get(arguments.positional.front(), keys[index]);
            }
            return picked;
        },
        {call.rest.begin(), call.rest.end()});
}

Value dottedAttribute(const Value &object, const Value &path) {
    Value found = object;
    for (const Value &name : collect(invoke("split", {path, Value::string(".")}))) {
        found = getAttribute(python(), found, name);
    }
    return found;
}

Value makeMethodCaller(Call &call) {
    std::vector<Value> held{Value::string(call.text(0))};
    held.insert(held.end(), call.rest.begin(), call.rest.end());
    refuseKeywords(call);
    return makeClosure(
        [](std::span<const Value> held, Arguments arguments) {
            std::array<Value, 1> object;
            bindByName("methodcaller", std::array{Value::string("obj")}, arguments, object);
            return callValue(getAttribute(python(), object[0], held[0]), {.positional = held.subspan(1)});
        },
        std::move(held));
}

template <ast::UnaryOperator Op>
Value unaryFunction(Call &call) {
    return unary(Op, call[0]);
}

} // namespace

void defineOperator(StandardModule &module) {
    const auto addOperator = [&](std::string_view name, Primitive primitive) {
        module.add(name, make<OperatorFunction>(name, primitive));
    };
    // In the order of the enumerations.
    int op = 0;
    for (const std::string_view name :
         wordsOf("add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor")) {
        addOperator(name, binaryPrimitive(static_cast<BinaryOperator>(op++)));
    }
    op = 0;
    for (const std::string_view name : wordsOf("eq ne lt le gt ge")) {
        addOperator(name, comparisonPrimitive(static_cast<ComparisonOperator>(op++)));
    }
    addOperator("concat", binaryPrimitive(BinaryOperator::Add));
    addOperator("iadd", augmentedPrimitive(BinaryOperator::Add));
    addOperator("ior", augmentedPrimitive(BinaryOperator::BitOr));
    addOperator("is_", comparisonPrimitive(ComparisonOperator::Is));
    addOperator("is_not", comparisonPrimitive(ComparisonOperator::IsNot));
    addOperator("getitem", subscriptPrimitive());
    module.addFunctions({
        {"itemgetter", "*items", "A function that picks items by position or key.",
         "sorted(pairs, key=itemgetter(1))", makeGetter<getItem>},
        {"attrgetter", "*names", "A function that picks attributes.", "", makeGetter<dottedAttribute>},
        {"methodcaller", "name, *arguments, **keywords", "A function that calls a method.", "",
         makeMethodCaller},
        {"neg", "a", "The same as -a.", "", unaryFunction<ast::UnaryOperator::Negate>},
        {"pos", "a", "The same as +a.", "", unaryFunction<ast::UnaryOperator::Plus>},
        {"invert", "a", "The same as ~a.", "", unaryFunction<ast::UnaryOperator::Invert>},
        {"not_", "a", "The same as not a.", "", unaryFunction<ast::UnaryOperator::Not>},
        {"abs", "a", "A number without its sign.", "", [](Call &call) { return absolute(call[0]); }},
        {"truth", "a", "The same as bool(a).", "", [](Call &call) { return Value::boolean(truth(call[0])); }},
        {"contains", "a, b", "The same as b in a.", "",
         [](Call &call) { return Value::boolean(contains(call[0], call[1])); }},
    });
}

} // namespace stagelight::py
