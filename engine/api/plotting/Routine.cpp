#include "engine/api/plotting/Routine.h"

#include "engine/eval/Attributes.h"
#include "engine/eval/Spelling.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

/// A Routine as a program's value. It is immortal.
class RoutineObject final : public Object {
public:
    RoutineObject(Routine routine, std::string_view passedOver, const Type *owner, Value (*subject)())
        : routine(routine), passedOver(passedOver), owner(owner), subject(subject) {}

    bool isCallable() const override { return true; }
    bool takesSelf() const override { return owner && routine.positional != Routine::attribute; }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
    std::optional<std::string> repr() const override { return fmt::format("<function {}>", routine.name); }
    Value bind(const Value &self, const Type & /*from*/) override {
        return self.isBound() && routine.positional == Routine::attribute ? call({{&self, 1}}) : Value();
    }
    Value call(Arguments arguments) override {
        Value self = subject ? subject() : Value();
        if (owner) {
            if (arguments.positional.empty() || !py::isInstance(arguments.positional[0], *owner)) {
                fail("TypeError", fmt::format("{}() needs a {} to work on", routine.name, owner->name()));
            }
            self = arguments.positional[0];
            arguments.positional = arguments.positional.subspan(1);
        }
        Given given(routine.name, routine.positional, std::move(self), arguments);
        Value result = routine.invoke(given);
        given.finish(passedOver);
        return result.isBound() ? result : Value::none();
    }

    const Routine routine;
    const std::string_view passedOver;

private:
    const Type *owner;
    Value (*subject)();
};

void addAll(KeyTable &members, Routines routines, std::string_view passedOver, const Type *owner,
            Value (*subject)()) {
    for (const Routine &routine : routines) {
        for (const std::string_view name : py::wordsOf(routine.name)) {
            members[forever(Value::string(name))] = forever(make<RoutineObject>(
                Routine{name, routine.positional, routine.invoke}, passedOver, owner, subject));
        }
    }
}

} // namespace

const std::string_view cosmeticArguments =
    "align alpha antialiased arrowprops backgroundcolor bbox bbox_inches bbox_to_anchor borderaxespad "
    "capsize "
    "clip_on color colors constrained_layout dpi ec edgecolor edgecolors err_kws facecolor family fancybox "
    "fc "
    "fill font fontdict fontfamily fontname fontproperties fontsize fontstyle fontweight framealpha frameon "
    "gridspec_kw ha hatch height_ratios horizontalalignment label_type labelcolor labeldistance labelpad "
    "labelsize layout length linestyle linewidth linewidths loc ls lw markeredgecolor markeredgewidth "
    "markerfacecolor markersize mec mew mfc ms ncol ncols pad pad_inches padding pctdistance prop radius "
    "rasterized rotation rotation_mode rwidth saturation shadow sharex sharey size style textprops "
    "tight_layout title_fontsize transparent va verticalalignment wedgeprops weight width_ratios wrap zorder";

Given::Given(std::string_view function, std::string_view positionalNames, Value self, Arguments arguments)
    : function(function), self(std::move(self)) {
    const std::vector<std::string_view> names = py::wordsOf(positionalNames);
    for (std::size_t index = 0; index < arguments.positional.size(); ++index) {
        if (index < names.size()) {
            named.push_back({{Value::string(names[index]), arguments.positional[index]}});
        } else {
            rest.push_back(arguments.positional[index]);
        }
    }
    for (const Keyword &keyword : arguments.keywords) {
        if (std::ranges::any_of(
                named, [&](const Named &each) { return equals(each.argument.name, keyword.name); })) {
            fail("TypeError", fmt::format("{}() got multiple values for argument '{}'", function,
                                          keyword.name.asString()));
        }
        named.push_back({keyword});
    }
}

Value Given::raw(std::string_view names) {
    Value found;
    for (Named &each : named) {
        if (py::isAmong(each.argument.name.asString(), names)) {
            each.isRead = true;
            found = each.argument.value;
        }
    }
    return found;
}

Value Given::operator[](std::string_view names) {
    Value found = raw(names);
    return found.isNone() ? Value() : found;
}

Value Given::required(std::string_view names) {
    Value found = raw(names);
    if (!found.isBound()) {
        fail("TypeError",
             fmt::format("{}() missing required argument: '{}'", function, py::wordsOf(names).front()));
    }
    return found;
}

bool Given::flag(std::string_view names, bool otherwise) {
    return has(names) ? py::truth((*this)[names]) : otherwise;
}

std::optional<double> Given::number(std::string_view names) {
    return has(names) ? std::optional(toNumber((*this)[names], py::wordsOf(names).front())) : std::nullopt;
}

std::int64_t Given::integer(std::string_view names, std::int64_t otherwise) {
    return has(names) ? py::toIndex((*this)[names]) : otherwise;
}

std::string Given::text(std::string_view names, std::string_view otherwise) {
    return has(names) ? py::str((*this)[names]) : std::string(otherwise);
}

std::string Given::choice(std::string_view names, std::string_view known) {
    std::string chosen = text(names, py::wordsOf(known).front());
    if (!py::isAmong(chosen, known)) {
        unsupported(
            fmt::format("{}={} in {}()", py::wordsOf(names).front(), py::repr((*this)[names]), function));
    }
    return chosen;
}

std::vector<Keyword> Given::takeKeywords() {
    std::vector<Keyword> unread;
    for (Named &each : named) {
        if (!std::exchange(each.isRead, true)) {
            unread.push_back(each.argument);
        }
    }
    return unread;
}

void Given::finish(std::string_view passedOver) const {
    if (!rest.empty()) {
        unsupported(fmt::format("so many arguments by position in {}()", function),
                    "Pass the later ones by name.");
    }
    for (const Named &each : named) {
        const std::string_view name = each.argument.name.asString();
        if (!each.isRead && !each.argument.value.isNone() && !py::isAmong(name, passedOver)) {
            refuse(name);
        }
    }
}

void Given::refuse(std::string_view name, std::string hint) const {
    unsupported(fmt::format("the '{}' argument of {}()", name, function), std::move(hint));
}

Type &routineType(std::string_view name, const Type *parent) {
    return py::builtinType({.name = name,
                            .parent = parent,
                            .methods = {py::special("__getattr__", "name", [](Call &call) -> Value {
                                lacksMember(py::typeOf(call[0]), call.text(1));
                            })}});
}

const Type &routineType(std::string_view name, Routines routines, std::string_view passedOver) {
    Type &type = routineType(name);
    addRoutines(type, routines, passedOver);
    return type;
}

void addRoutines(Type &type, Routines routines, std::string_view passedOver) {
    addAll(type.members, routines, passedOver, &type, nullptr);
}

void addRoutines(KeyTable &members, Routines routines, std::string_view passedOver, Value (*subject)()) {
    addAll(members, routines, passedOver, nullptr, subject);
}

Value asFunction(const Routine &routine) {
    return forever(make<RoutineObject>(routine, "", nullptr, nullptr));
}

Value asFunctionOf(const Type &type, std::string_view method, Value (*subject)()) {
    const auto &own = type.find(Value::string(method))->as<RoutineObject>();
    return forever(make<RoutineObject>(own.routine, own.passedOver, nullptr, subject));
}

Value passOver(Given &given) {
    given.takeRest();
    given.takeKeywords();
    return {};
}

void lacksMember(const Type &type, std::string_view member) {
    unsupported(fmt::format("{}.{}", py::qualifiedName(type), member), didYouMean(member, memberNames(type)));
}

double toNumber(const Value &value, std::string_view what) {
    const Value number = value.isNumber() ? value : py::callSpecial("__float__", {value});
    if (!number.isNumber()) {
        fail("TypeError", fmt::format("{} must be a number, not {}", what, py::shownTypeName(value)),
             value.isString() ? "Convert the text with int(...) or float(...)." : py::hintFor(value));
    }
    return number.asNumber();
}

std::vector<Value> oneOrMany(const Value &value) {
    return !value.isString() && py::tryIterate(value) ? py::collect(value) : std::vector{value};
}

} // namespace stagelight::plotting
