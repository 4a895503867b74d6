// Functions of the program's, used on columns.

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/api/frames/Rehearsal.h"
#include "engine/eval/scala/ScalaSignature.h"
#include "engine/library/python/Classes.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/value/Serialization.h"

#include <algorithm>
#include <ranges>

namespace stagelight::frames {
namespace {

/// From a row of arguments to a column's value.
class UserCall final : public Object {
public:
    UserCall(Value function, Encoder arguments, std::optional<Encoder> result)
        : function(std::move(function)), arguments(std::move(arguments)), result(std::move(result)) {}

    bool isCallable() const override { return true; }
    Value call(Arguments given) override {
        const Value &row = given.positional[0];
        std::vector<Value> values(arguments.parts.size());
        for (std::size_t index = 0; index < values.size(); ++index) {
            const Encoder &parameter = arguments.parts[index];
            // A Scala function is not called with a null for an Int.
            if (itemsOf(row)[index].isNone() && !parameter.field.nullable) {
                return Value::none();
            }
            values[index] = parameter.decode(itemsOf(row)[index]);
        }
        const Value answer = callValue(function, {values});
        return result ? result->encode(answer, isLenient) : answer;
    }
    bool isPure(std::vector<const Object *> &seen) const override {
        return stagelight::isPure(function, seen);
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            Value copy = in.read();
            Encoder parameters = Encoder::read(in);
            return make<UserCall>(std::move(copy), std::move(parameters),
                                  in.readPlain<bool>() ? std::optional(Encoder::read(in)) : std::nullopt);
        });
        out.write(function);
        arguments.write(out);
        out.writePlain(result.has_value());
        if (result) {
            result->write(out);
        }
    }

private:
    Value function;
    Encoder arguments;
    std::optional<Encoder> result; ///< None in a rehearsal.
    bool isLenient = isPython();
};

Encoder parametersOf(const Value &function, const sql::Schema &arguments) {
    const ScalaSignature *signature = isPython() ? nullptr : ScalaSignature::of(function);
    std::vector<Encoder> parts;
    for (const sql::Field &argument : arguments) {
        const std::string declared =
            signature && parts.size() < signature->typeNames.size() ? signature->typeNames[parts.size()] : "";
        const bool isScalar =
            py::isAmong(declared, "Int Long Short Byte Double Float Boolean String LocalDate LocalDateTime");
        parts.push_back(isScalar ? encoderOfType({declared}) : Encoder::of({"", argument.type}));
        parts.back().stored = argument.type;
    }
    return Encoder::holding(Encoder::Form::Product, std::move(parts));
}

struct ProgramFunction : sql::UserFunction {
    enum class Result : std::uint8_t { Known, Unknown, Rehearsed };
    struct Binder {
        Value operator()(const sql::Schema &arguments) const { return owner.callFor(arguments); }
        ProgramFunction &owner;
    };

    ProgramFunction(std::string ownName, Value ownFunction, const std::optional<sql::Field> &declared)
        : function(std::move(ownFunction)), state(declared ? Result::Known : Result::Unknown) {
        name = std::move(ownName);
        result = declared.value_or(objectColumn().front());
        bind = Binder{*this};
    }
    ProgramFunction(const ProgramFunction &) = delete;
    ProgramFunction &operator=(const ProgramFunction &) = delete;

    /// Null for any other kind of function, such as a step of an Aggregator.
    static ProgramFunction *of(const sql::UserFunction *function) {
        const Binder *binder = function == nullptr ? nullptr : function->bind.target<Binder>();
        return binder == nullptr ? nullptr : &binder->owner;
    }

    Value callFor(const sql::Schema &arguments) {
        if (state == Result::Unknown) {
            unsupported("finding the result type of this udf here",
                        "Give its types, the result's first: udf[Int, String](...).");
        }
        Encoder parameters = parametersOf(function, arguments);
        for (std::size_t index = 0; index < arguments.size(); ++index) {
            result.nullable |= arguments[index].nullable && !parameters.parts[index].field.nullable;
        }
        return make<UserCall>(function, std::move(parameters),
                              state == Result::Known ? std::optional(Encoder::of(result)) : std::nullopt);
    }

    const Value function;
    Result state;
};

class UserFunctionObject final : public SparkObject {
public:
    explicit UserFunctionObject(std::shared_ptr<ProgramFunction> function)
        : SparkObject(*types().userFunction), function(std::move(function)) {}

    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override {
        if (!arguments.keywords.empty()) {
            unsupported("calling a udf with named arguments");
        }
        Exprs columns(arguments.positional.size());
        std::ranges::transform(arguments.positional, columns.begin(), toColumn);
        return columnValue(sql::userCall(function, std::move(columns)));
    }
    void serialize(Writer & /*out*/) const override {
        fail("SparkException",
             "[SESSION_OR_CONTEXT_NOT_EXISTS] A udf cannot be called inside a function that runs in a task.",
             "Call the plain function there.");
    }

    const std::shared_ptr<ProgramFunction> function;
};

Value pythonUserFunction(const Value &function, const Value &returnType, std::string name = {}) {
    if (!py::isCallable(function)) {
        wrongArgument("NOT_CALLABLE", "a function", function);
    }
    if (name.empty()) {
        const Value own = py::optionalAttribute(function, Value::string("__name__"));
        name = own.isString() ? own.asString() : typeName(function);
    }
    const sql::Field result{"", returnType.isBound() && !returnType.isNone() ? toDataType(returnType)
                                                                             : sql::DataType::String};
    return make<UserFunctionObject>(std::make_shared<ProgramFunction>(std::move(name), function, result));
}

Value scalaUserFunction(const SparkCall &c, std::string name) {
    const std::optional<Encoder> declared = declaredEncoder(c.raw("types"));
    return make<UserFunctionObject>(std::make_shared<ProgramFunction>(
        std::move(name), c.function("f"), declared ? std::optional(declared->field) : std::nullopt));
}

Value renamedFunction(const ProgramFunction &known, std::string name) {
    const bool isKnown = known.state == ProgramFunction::Result::Known;
    return make<UserFunctionObject>(std::make_shared<ProgramFunction>(
        std::move(name), known.function, isKnown ? std::optional(known.result) : std::nullopt));
}

Value registerFunction(SparkCall &c) {
    const std::string name = c.text("name");
    const auto *known = c.raw("f").tryAs<UserFunctionObject>();
    Value registered = known          ? renamedFunction(*known->function, name)
                       : c.isPython() ? pythonUserFunction(c.raw("f"), c.raw("returnType"), name)
                                      : scalaUserFunction(c, name);
    contextOf(c)->functions[sql::foldName(name)] = registered.as<UserFunctionObject>().function;
    return registered;
}

/// Walks an unresolved plan from its leaves up.
class FunctionTyper {
public:
    explicit FunctionTyper(const sql::Context &context) : context(context) {}

    void visit(const PlanPtr &plan) {
        if (plan->id != 0) {
            return;
        }
        const std::size_t outer = definitions.size();
        for (const PlanPtr &child : plan->children) {
            visit(child);
            if (plan->is(sql::Plan::With) && definitions.size() == outer) {
                definitions.push_back(plan);
            }
        }
        definitions.resize(outer);
        for (const Exprs &exprs :
             {plan->keys, plan->expressions, plan->condition ? Exprs{plan->condition} : Exprs()}) {
            std::ranges::for_each(exprs, [&](const ExprPtr &expr) { visit(*expr, *plan); });
        }
    }

private:
    void visit(const sql::Expr &expr, const sql::Plan &owner) {
        std::ranges::for_each(expr.children, [&](const ExprPtr &child) { visit(*child, owner); });
        if (expr.plan) {
            visit(expr.plan);
        }
        const auto registered = expr.is(sql::Expr::Call) ? context.functions.find(sql::foldName(expr.name))
                                                         : context.functions.end();
        ProgramFunction *function =
            ProgramFunction::of(registered != context.functions.end() ? registered->second.get()
                                : expr.is(sql::Expr::UserCall)        ? expr.user.get()
                                                                      : nullptr);
        if (!function || function->state != ProgramFunction::Result::Unknown || owner.children.empty()) {
            return;
        }
        const auto raw = std::make_shared<ProgramFunction>(function->name, function->function, std::nullopt);
        raw->state = ProgramFunction::Result::Rehearsed;
        const ExprPtr call = sql::userCall(raw, expr.children);
        const PlanPtr input = owner.is(sql::Plan::Join) ? sql::join(owner.children[0], owner.children[1],
                                                                    sql::JoinType::Cross, nullptr)
                                                        : owner.child();
        PlanPtr results = sql::project(input, {call});
        for (const PlanPtr &with : definitions | std::views::reverse) {
            results = sql::with(with->name, with->child(), results);
        }
        function->result = encoderByRehearsal(context, results).field;
        function->state = ProgramFunction::Result::Known;
    }

    const sql::Context &context;
    std::vector<PlanPtr> definitions; ///< The WITH clauses in force.
};

} // namespace

Value makeUserFunction(SparkCall &c) {
    if (!c.isPython()) {
        return scalaUserFunction(c, "UDF");
    }
    if (c.flag("useArrow")) {
        unsupported("a udf with useArrow");
    }
    const Value first = c.raw("f");
    if (c.has("f") && !first.isString() && !isDataType(first)) {
        return pythonUserFunction(first, c.raw("returnType"));
    }
    const auto decorate = [](std::span<const Value> held, Arguments arguments) {
        return pythonUserFunction(arguments.positional.empty() ? Value::none() : arguments.positional[0],
                                  held[0]);
    };
    return py::makeClosure(decorate, {c.has("f") ? first : c.raw("returnType")});
}

void typeUserFunctions(const sql::Context &context, const PlanPtr &plan) {
    if (!isPython()) {
        FunctionTyper(context).visit(plan);
    }
}

const MethodTable &userFunctionMethods() {
    static const MethodTable table{
        {"apply", nullptr, "*exprs", "Calls it on columns.", "",
         [](SparkCall &c) { return callValue(c.call[0], {c.call.rest}); }},
        {"withName", nullptr, "name", "The same function under another name.", "",
         [](SparkCall &c) {
             return renamedFunction(*c.self<UserFunctionObject>().function, c.text("name"));
         }},
        {"func", attribute, nullptr, "The plain function.", "",
         [](SparkCall &c) { return c.self<UserFunctionObject>().function->function; }},
        {"returnType", attribute, nullptr, "The type of its results.", "",
         [](SparkCall &c) { return typeValue(c.self<UserFunctionObject>().function->result.type); }},
    };
    return table;
}

const MethodTable &registryMethods() {
    static const MethodTable table{
        {"register", "name, f, returnType?", "name, f, *, types?", "Gives a function a name for use in SQL.",
         "spark.udf.register('shout', lambda text: text.upper())", registerFunction}};
    return table;
}

} // namespace stagelight::frames
